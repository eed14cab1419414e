#include "app/agent/files/reading.h"
#include "app/agent/sums/xxh3.h"

#include <sys/stat.h>

namespace Podhatch::AgentFiles {

namespace {

constexpr Number readBackEvery = Number(4) << 20; // While it is still in the cache, also under a limit on memory.

Descriptor openToWrite(const char *path, const Write &request)
{
    const int flags = (request.checks ? O_RDWR : O_WRONLY) | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY;
    if (request.opening != Write::create)
        return Descriptor(open(path, flags | (request.opening == Write::overwrite ? O_TRUNC : O_APPEND)));
    Descriptor file(open(path, flags | O_CREAT | O_EXCL, 0666));
    // A try that was cut off may have left it, with a mode that forbids writing.
    if (!file && errno == EEXIST && unlink(path) == 0)
        file = Descriptor(open(path, flags | O_CREAT | O_EXCL, 0666));
    return file;
}

// A file that grows at its end only, so whatever a cut leaves is a true start of it. Each call returns an error or 0.
class Filling
{
public:
    Filling(Line &line, Descriptor file, const Write &request)
        : m_line(line)
        , m_file(std::move(file))
        , m_checks(request.checks != 0)
        , m_end(request.offset)
        , m_checked(request.offset)
    {
    }

    Number addData(std::string_view bytes)
    {
        if (const int error = append(bytes))
            return Number(error);
        return m_end - m_checked >= readBackEvery ? readBack() : 0;
    }

    Number addHole(Number size)
    {
        if (const Number error = readBack())
            return error;
        m_checked = m_end += size;
        const bool hasGrown =
            ftruncate(m_file.get(), off_t(m_end)) == 0 && lseek(m_file.get(), off_t(m_end), SEEK_SET) >= 0;
        return hasGrown ? 0 : Number(errno);
    }

    Number addCopy(std::string_view given, const CopyFrom &range)
    {
        if (const Number error = readBack())
            return error;
        const Path path(given, Links::Follow);
        const Descriptor source = path.error() == 0 ? openToRead(path.get()) : Descriptor();
        if (!source)
            return Ended::changed;
        int writeError = 0;
        const Ended read = readRange(m_line, source, range.offset, range.size,
                                     [&](std::string_view bytes) { return writeError = append(bytes); });
        m_checked = m_end;
        if (writeError != 0)
            return Number(writeError);
        return read.error == 0 && read.value == range.size ? 0 : Ended::changed;
    }

    Ended finish(const Close &request)
    {
        if (const Number error = readBack())
            return {error};
        if (request.setsAttributes) {
            const std::array<timespec, 2> times{{{0, UTIME_OMIT}, {time_t(request.modified), 0}}};
            futimens(m_file.get(), times.data());
            fchmod(m_file.get(), mode_t(request.mode));
        }
        // A network file system reports a full disk only here.
        return close(m_file.release()) == 0 ? Ended{0, m_end, m_digest.result()} : failure();
    }

private:
    int append(std::string_view bytes)
    {
        while (!bytes.empty()) {
            const ssize_t size = write(m_file.get(), bytes.data(), bytes.size());
            if (size < 0 && errno == EINTR)
                continue;
            if (size <= 0)
                return size < 0 ? errno : ENOSPC;
            bytes.remove_prefix(std::size_t(size));
            m_end += Number(size);
        }
        return 0;
    }

    Number readBack()
    {
        const Number start = std::exchange(m_checked, m_end);
        return m_checks ? digestRange(m_line, m_file, start, m_end - start, m_digest).error : 0;
    }

    Line &m_line;
    Descriptor m_file;
    const bool m_checks;
    Number m_end;
    Number m_checked;
    Xxh3 m_digest;
};

Ended serveWrite(const Write &request, const Call &call)
{
    Descriptor file = openToWrite(call.path, request);
    if (!file)
        return failure();
    if (request.opening == Write::append && lseek(file.get(), 0, SEEK_END) != off_t(request.offset))
        return {Ended::damaged};

    Filling filling(call.line, std::move(file), request);
    Number error = 0;
    while (error == 0) {
        const Frame frame = call.line.next();
        if (const std::optional<Close> closing = frame.as<Close>())
            return filling.finish(*closing);
        if (frame.type == Data::type)
            error = filling.addData(frame.bytes);
        else if (const std::optional<Hole> hole = frame.as<Hole>())
            error = filling.addHole(hole->size);
        else if (const std::optional<CopyFrom> range = frame.as<CopyFrom>())
            error = filling.addCopy(frame.bytes, *range);
        else
            _exit(1); // Podhatch is out of step.
    }
    return {error};
}

Ended serveMakeFile(const MakeFile &request, const Call &call)
{
    const Descriptor file(open(call.path, O_WRONLY | O_CREAT | O_EXCL, mode_t(request.mode)));
    if (!file)
        return failure();
    fchmod(file.get(), mode_t(request.mode)); // Some volumes take no modes.
    return {};
}

const Serves<Write, serveWrite> writeRequest(Links::KeepLast);
const Serves<MakeFile, serveMakeFile> makeFileRequest(Links::KeepLast);

} // namespace

} // namespace Podhatch::AgentFiles
