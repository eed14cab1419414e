#include "app/agent/keeper.h"

#include "app/agent/door.h"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <tuple>

namespace Podhatch::Agent {

namespace {

// Podhatch pings every two seconds. A proxy may keep its end of a dead connection open for much longer than this.
constexpr Milliseconds longestSilence = 60'000;
// A shell that fills the backlog waits this long after the last ping, so that a short cut loses nothing even in a
// flood.
constexpr Milliseconds holdAfterCut = 12'000;
// Output that follows other output waits this long for more, because each frame costs every server on the way.
constexpr Milliseconds gathering = 2;
// Many programs redraw only if the size has really changed, and they must get the time to notice.
constexpr Milliseconds falseSizeLasts = 200;
constexpr Number longestKeepSeconds = Number(30) * 24 * 3600;
constexpr ssize_t mostLeftInTerminal = ssize_t(256) << 10;

// These take no memory until they are written.
std::array<char, std::size_t(2) << 20> backlogRing;
std::array<std::array<char, Frame::largest>, 8> visitorBuffers;

Milliseconds clockTime()
{
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

Descriptor signalsAsDescriptor()
{
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    sigaddset(&wanted, SIGTERM);
    return Descriptor(signalfd(-1, &wanted, SFD_CLOEXEC | SFD_NONBLOCK));
}

} // namespace

Keeper::Keeper(const char *id, const char *usualFolder, Descriptor listener)
    : m_id(id)
    , m_usualFolder(usualFolder)
    , m_listener(std::move(listener))
    , m_signals(signalsAsDescriptor())
    , m_conversation(std::strtoull(id, nullptr, 16), backlogRing)
    , m_keep(longestSilence)
{
    for (std::size_t index = 0; index < m_visitors.size(); ++index) {
        m_visitors[index].incoming = visitorBuffers[2 * index].data();
        m_visitors[index].outgoing = visitorBuffers[2 * index + 1].data();
    }
}

void Keeper::run()
{
    // The container's first process may reap nothing, so the shell's orphans come here.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    Door::claim(m_listener);
    m_leftAt = m_now = clockTime();
    while (!m_isOver && m_signals) {
        awaitEvents();
        writeShell();
        keepTime();
        tell();
    }
    m_shell.end();
}

void Keeper::awaitEvents()
{
    const auto when = [](bool isWanted, int descriptor, short events) {
        return pollfd{isWanted ? descriptor : -1, events, 0};
    };
    const bool hasRoom = m_conversation.roomForOutput(holding()) > 0;
    const bool hasUnwritten = m_attached && m_attached->hasUnwritten();
    constexpr std::size_t firstVisitor = 5;
    std::array<pollfd, firstVisitor + std::tuple_size_v<decltype(m_visitors)>> watched{
        when(true, m_signals.get(), POLLIN), when(hasRoom, m_shell.terminal(), POLLIN),
        when(true, m_listener.get(), POLLIN), when(!m_conversation.input().empty(), m_shell.terminal(), POLLOUT),
        when(hasUnwritten, hasUnwritten ? m_attached->output.get() : -1, POLLOUT)};
    for (std::size_t index = 0; const Visitor &visitor : m_visitors)
        watched[firstVisitor + index++] = when(true, visitor.input ? visitor.input.get() : visitor.door.get(), POLLIN);

    // What a shell has left in its terminal is read to the end, and the end is no event.
    const bool isDraining = m_shell.status() && m_shell.terminal() >= 0 && hasRoom;
    poll(watched.data(), watched.size(),
         isDraining ? 0 : int(std::clamp<Milliseconds>(nextDeadline() - m_now, 0, 60'000)));
    m_now = clockTime();
    if (watched[0].revents != 0)
        takeSignals();
    if (watched[1].revents != 0 || isDraining)
        readShell();
    for (std::size_t index = 0; Visitor & visitor : m_visitors) {
        if (watched[firstVisitor + index++].revents != 0 && visitor.door)
            hear(visitor);
    }
    if (watched[2].revents != 0)
        admit();
}

Milliseconds Keeper::nextDeadline() const
{
    Milliseconds next = m_restoreSizeAt.value_or(m_now + longestSilence);
    if (!m_attached)
        next = std::min(next, m_leftAt + m_keep);
    if (!m_attached && m_holdUntil > m_now)
        next = std::min(next, m_holdUntil);
    if (m_attached && m_gatherUntil > m_now && m_conversation.unsent() > 0)
        next = std::min(next, m_gatherUntil);
    for (const Visitor &visitor : m_visitors)
        next = visitor.door ? std::min(next, visitor.heardAt + longestSilence) : next;
    return next;
}

Conversation::Holding Keeper::holding() const
{
    if (m_attached)
        return Conversation::Holding::BeyondTheWindow;
    return m_now < m_holdUntil ? Conversation::Holding::WhenFull : Conversation::Holding::Never;
}

void Keeper::admit()
{
    Descriptor connection = Door::admit(m_listener);
    if (!connection)
        return;
    // A free place, or else that of the one which has been silent for longest.
    Visitor &place = *std::ranges::min_element(m_visitors, {}, [this](const Visitor &each) {
        return std::tuple(&each == m_attached, bool(each.door), each.heardAt);
    });
    place.dismiss();
    place.door = std::move(connection);
    place.heardAt = m_now;
}

void Keeper::hear(Visitor &visitor)
{
    if (visitor.input ? !visitor.read() : !Door::receive(visitor.door, visitor.input, visitor.output)) {
        dismiss(visitor);
        return;
    }
    while (const std::optional<Frame> frame = visitor.nextFrame()) {
        visitor.heardAt = m_now;
        if (&visitor == m_attached)
            obey(*frame);
        else
            greet(visitor, *frame);
    }
}

void Keeper::greet(Visitor &visitor, const Frame &frame)
{
    const std::optional<Open> open = frame.as<Open>();
    if (!open)
        return;
    if (const std::optional<Refused> refusal = m_conversation.refusalOf(*open)) {
        visitor.refuse(*refusal);
        return;
    }
    m_size = {open->rows, open->columns};
    if (!m_conversation.hasShell()) {
        std::string_view command = frame.bytes;
        const std::string_view folder(command.begin(), std::ranges::find(command, '\0'));
        command.remove_prefix(std::min(folder.size() + 1, command.size()));
        if (!m_shell.start({m_id, m_usualFolder, folder, command, m_size})) {
            visitor.refuse({Refused::cannotStart}, std::strerror(errno));
            m_isOver = true;
            return;
        }
    }
    if (m_attached)
        m_attached->dismiss();
    m_attached = &visitor;
    m_keep = Milliseconds(std::min(open->keepSeconds, longestKeepSeconds)) * 1000;
    m_gatherUntil = 0;
    m_shell.resize(m_size);
    m_conversation.attach(*open);
}

void Keeper::obey(const Frame &frame)
{
    m_conversation.take(frame);
    if (const std::optional<Resize> size = frame.as<Resize>()) {
        m_shell.resize(m_size = *size);
    } else if (frame.as<Redraw>()) {
        m_shell.resize({m_size.rows, m_size.columns - 1});
        m_restoreSizeAt = m_now + falseSizeLasts;
    } else if (frame.as<Ping>()) {
        m_folder = m_shell.folder();
        m_conversation.setHidesTyping(m_shell.hidesTyping());
    } else if (frame.as<Input>()) {
        m_gatherUntil = 0; // An echo never waits.
    } else if (frame.as<End>()) {
        m_isOver = true;
    }
}

void Keeper::dismiss(Visitor &visitor)
{
    visitor.dismiss();
    if (&visitor == m_attached) {
        m_attached = nullptr;
        m_leftAt = m_now;
        m_holdUntil = visitor.heardAt + holdAfterCut;
    }
    m_isOver |= !m_conversation.hasShell() && !hasVisitors();
}

bool Keeper::hasVisitors() const
{
    return std::ranges::any_of(m_visitors, [](const Visitor &each) { return bool(each.door); });
}

void Keeper::takeSignals()
{
    for (signalfd_siginfo signal{}; read(m_signals.get(), &signal, sizeof(signal)) > 0;)
        m_isOver |= signal.ssi_signo == SIGTERM;
    m_shell.reap();
}

void Keeper::readShell()
{
    std::array<char, Conversation::largestPiece> piece;
    const Number room = m_conversation.roomForOutput(holding());
    if (room == 0)
        return;
    const ssize_t size = read(m_shell.terminal(), piece.data(), room);
    if (size > 0)
        m_conversation.addOutput({piece.data(), std::size_t(size)});
    if (size > 0 && size < 512) // It may be a prompt.
        m_conversation.setHidesTyping(m_shell.hidesTyping());
    if (!m_shell.status())
        return;
    // A job that the shell has left behind could write for ever.
    m_drained += std::max<ssize_t>(size, 0);
    if (size <= 0 || m_drained > mostLeftInTerminal) {
        m_shell.hangUp();
        m_conversation.finish(*m_shell.status());
        // Otherwise the status and the last output wait for whoever attaches next.
        m_isOver |= !m_attached && m_shell.wasToldToEnd() && !m_conversation.hasUnseen();
    }
}

void Keeper::writeShell()
{
    const std::string_view input = m_conversation.input();
    if (const ssize_t size = input.empty() ? 0 : write(m_shell.terminal(), input.data(), input.size()); size > 0)
        m_conversation.noteInputTaken(std::size_t(size));
}

void Keeper::tell()
{
    while (m_attached) {
        if (!m_attached->hasUnwritten()) {
            const Number unsent = m_conversation.unsent();
            if (unsent > 0 && unsent < Conversation::largestPiece && m_now < m_gatherUntil)
                return;
            m_attached->written = 0;
            m_attached->outgoingSize = m_conversation.writeFrame(m_attached->outgoing, m_folder);
            if (m_attached->outgoingSize == 0)
                return;
            if (m_conversation.unsent() < unsent)
                m_gatherUntil = m_now + gathering;
        }
        if (!m_attached->write())
            dismiss(*m_attached);
        else if (m_attached->hasUnwritten())
            return;
    }
}

void Keeper::keepTime()
{
    for (Visitor &visitor : m_visitors) {
        if (visitor.door && m_now >= visitor.heardAt + longestSilence)
            dismiss(visitor);
    }
    if (m_restoreSizeAt && m_now >= *m_restoreSizeAt) {
        m_restoreSizeAt.reset();
        m_shell.resize(m_size);
    }
    m_isOver |= !m_attached && m_now >= m_leftAt + m_keep;
}

} // namespace Podhatch::Agent
