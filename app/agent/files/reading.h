#pragma once

#include "app/agent/files/server.h"

#include <dirent.h>
#include <fcntl.h>

namespace Podhatch::AgentFiles {

// It never waits, even if the file has become a pipe.
inline Descriptor openToRead(const char *path)
{
    return Descriptor(open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY));
}

// Hands a file's bytes to `take`, which returns an errno or 0. The value is how many there were.
template<typename Take>
Ended readRange(Line &line, const Descriptor &file, Number offset, Number limit, Take take)
{
    std::array<char, 2 * dataSize> block;
    Number done = 0;
    while (done < limit) {
        line.pulse();
        const ssize_t size =
            pread(file.get(), block.data(), std::min<Number>(block.size(), limit - done), off_t(offset + done));
        if (size == 0)
            break;
        if (size < 0 && errno == EINTR)
            continue;
        if (const int error = size < 0 ? errno : take(std::string_view(block.data(), std::size_t(size))))
            return failure(error);
        done += Number(size);
    }
    return {0, done};
}

// The same for a digest, or anything else with add().
template<typename Digest>
Ended digestRange(Line &line, const Descriptor &file, Number offset, Number limit, Digest &digest)
{
    return readRange(line, file, offset, limit, [&digest](std::string_view bytes) {
        digest.add(bytes);
        return 0;
    });
}

// Calls take(folder's descriptor, name) for all but "." and "..". Returns the errno of opening or reading the folder.
template<typename Take>
int forEachName(int parent, const char *name, int flags, Take take)
{
    Descriptor folder(openat(parent, name, O_RDONLY | O_DIRECTORY | flags));
    DIR *stream = folder ? fdopendir(folder.get()) : nullptr;
    if (!stream)
        return errno;
    const int descriptor = folder.release();
    while (true) {
        errno = 0;
        const dirent *entry = readdir(stream);
        if (!entry)
            break;
        if (const std::string_view found = entry->d_name; found != "." && found != "..")
            take(descriptor, entry->d_name);
    }
    const int error = errno;
    closedir(stream);
    return error;
}

} // namespace Podhatch::AgentFiles
