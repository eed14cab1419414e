#include "app/agent/files/line.h"

#include <cerrno>
#include <ctime>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace Podhatch::AgentFiles {

namespace {

constexpr int pipeSize =
    1 << 20; // With the usual 64 KiB, the runtime and the agent would wake each other for each frame.
constexpr Number betweenPulses = 100'000;
constexpr Number worthReporting = Number(64) << 10;
constexpr short hangUps = POLLHUP | POLLRDHUP | POLLERR | POLLNVAL;

// The buffers on the way take several megabytes at once, so a link shows its speed only after that. Under about 40 MB/s
// it counts as slow.
constexpr Number bytesToJudgeBy = Number(8) << 20;
constexpr Number waitOfSlowLink = 200'000;

Number timeNow()
{
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return Number(time.tv_sec) * 1'000'000 + Number(time.tv_nsec) / 1000;
}

} // namespace

Line::Line()
    : m_lastPulse(timeNow())
{
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO}) {
        fcntl(stream, F_SETFL, O_NONBLOCK);
        fcntl(stream, F_SETPIPE_SZ, pipeSize);
    }
    m_writer.setPace(true);
}

Frame Line::next()
{
    while (true) {
        if (const std::optional<Frame> frame = m_reader.next())
            return *frame;
        if (m_reader.isBroken())
            _exit(1);
        receive();
    }
}

// Answers gather for as long as further requests are at hand.
void Line::receive()
{
    const std::span<char> room = m_reader.room();
    const ssize_t size = read(STDIN_FILENO, room.data(), room.size());
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
        _exit(0);
    if (size < 0) {
        flush();
        pollfd input{STDIN_FILENO, POLLIN, 0};
        poll(&input, 1, -1);
        return;
    }
    m_reader.added(std::size_t(size));
    m_received += Number(size);
    if (m_received - m_reported >= worthReporting)
        pulse();
}

void Line::sendData(std::string_view bytes)
{
    while (!bytes.empty()) {
        const std::size_t size = std::min(bytes.size(), dataSize);
        send(Data(), {bytes.begin(), bytes.begin() + size});
        bytes.remove_prefix(size);
    }
}

void Line::pulse()
{
    if (timeNow() - m_lastPulse < betweenPulses)
        return;
    // What has arrived of an upload is still worth writing.
    pollfd input{STDIN_FILENO, POLLIN | POLLRDHUP, 0};
    if (poll(&input, 1, 0) > 0 && (input.revents & POLLIN) == 0)
        _exit(0);
    m_reported = m_received;
    send(Working{m_received});
    flush();
    m_lastPulse = timeNow();
}

void Line::flush()
{
    std::string_view bytes = m_writer.take();
    m_sent += bytes.size();
    while (!bytes.empty()) {
        const ssize_t size = write(STDOUT_FILENO, bytes.data(), bytes.size());
        if (size >= 0)
            bytes.remove_prefix(std::size_t(size));
        else if (errno == EAGAIN || errno == EINTR)
            waitForRoom();
        else
            _exit(0);
    }
    if (m_sent >= bytesToJudgeBy) {
        m_writer.setPace(m_waited >= waitOfSlowLink);
        m_sent = 0;
        m_waited = 0;
    }
}

// A runtime that has lost its client closes the input, but may leave the output open and unread.
void Line::waitForRoom()
{
    const Number start = timeNow();
    std::array<pollfd, 2> streams{{{STDOUT_FILENO, POLLOUT, 0}, {STDIN_FILENO, POLLRDHUP, 0}}};
    if (poll(streams.data(), streams.size(), -1) > 0 && (streams[1].revents & hangUps) != 0)
        _exit(0);
    m_waited += timeNow() - start;
}

} // namespace Podhatch::AgentFiles
