#include "app/agent/files/reading.h"

#include <sys/stat.h>
#include <sys/statvfs.h>

namespace Podhatch::AgentFiles {

namespace {

constexpr std::size_t longestName = 1024; // Linux has 255 bytes, but some volumes count characters.

Entry entryAt(int folder, const char *name, int flags)
{
    struct stat status = {};
    if (fstatat(folder, name, &status, flags) != 0)
        return {Number(errno)};
    return {.mode = status.st_mode,
            .size = Number(status.st_size),
            .modified = Number(status.st_mtime),
            .changed = Number(status.st_ctime),
            .user = status.st_uid,
            .group = status.st_gid,
            .device = status.st_dev,
            .inode = status.st_ino,
            .hasHoles = S_ISREG(status.st_mode) && status.st_blocks * 512 < status.st_size};
}

Entry entryBehind(std::string_view given)
{
    const Path path(given, Links::Follow);
    return path.error() != 0 ? Entry{Number(path.error())} : entryAt(AT_FDCWD, path.get(), 0);
}

Ended serveDescribe(const Describe &request, const Call &call)
{
    const Entry entry =
        request.followsLink ? entryBehind(call.given) : entryAt(AT_FDCWD, call.path, AT_SYMLINK_NOFOLLOW);
    if (entry.error == 0)
        call.line.send(entry);
    return {entry.error};
}

bool leadsToFolder(std::string_view folder, std::string_view name)
{
    std::array<char, longestPath + 1 + longestName> path;
    char *end = std::ranges::copy(folder, path.data()).out;
    *end++ = '/';
    end = std::ranges::copy(name, end).out;
    return S_ISDIR(entryBehind({path.data(), end}).mode);
}

Ended serveList(const List &, const Call &call)
{
    return failure(forEachName(AT_FDCWD, call.path, 0, [&call](int folder, const char *name) {
        call.line.pulse();
        Entry entry = entryAt(folder, name, AT_SYMLINK_NOFOLLOW);
        std::array<char, longestName + 1 + longestPath> bytes;
        std::size_t size = strnlen(name, longestName);
        std::memcpy(bytes.data(), name, size);
        if (S_ISLNK(entry.mode)) {
            entry.linksToFolder = leadsToFolder(call.given, {name, size});
            bytes[size++] = '\0';
            size += std::size_t(std::max<ssize_t>(readlinkat(folder, name, bytes.data() + size, longestPath), 0));
        }
        if (entry.error != ENOENT) // One that has just been deleted is no gap.
            call.line.send(entry, {bytes.data(), size});
    }));
}

Ended serveResolve(const Resolve &, const Call &call)
{
    const Path path(call.given, Links::Resolve);
    if (path.error() == 0)
        call.line.sendData(path.withoutRoot());
    return failure(path.error());
}

Ended serveFreeSpace(const FreeSpace &, const Call &call)
{
    struct statvfs status = {};
    return statvfs(call.path, &status) == 0 ? Ended{0, status.f_bavail * status.f_frsize} : failure();
}

// Only opening it tells: access() knows nothing of dropped capabilities.
Ended serveCheckWritable(const CheckWritable &, const Call &call)
{
    const Entry entry = entryAt(AT_FDCWD, call.path, AT_SYMLINK_NOFOLLOW);
    if (entry.error != 0 || !S_ISREG(entry.mode))
        return {entry.error != 0 ? entry.error : EINVAL};
    const Descriptor file(open(call.path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK));
    return outcomeOf(file.get());
}

const Serves<Describe, serveDescribe> describeRequest(Links::KeepLast);
const Serves<List, serveList> listRequest(Links::Follow);
const Serves<Resolve, serveResolve> resolveRequest(Links::KeepLast);
const Serves<FreeSpace, serveFreeSpace> freeSpaceRequest(Links::Follow);
const Serves<CheckWritable, serveCheckWritable> checkWritableRequest(Links::KeepLast);

} // namespace

} // namespace Podhatch::AgentFiles
