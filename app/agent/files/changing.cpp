#include "app/agent/files/reading.h"

#include <cstdio>
#include <sys/stat.h>
#include <tuple>

namespace Podhatch::AgentFiles {

namespace {

constexpr int deepestTree = 2048; // No path is deeper, and each level holds a buffer.
constexpr int roundsOfEmptying = 8;

bool isThereAt(int parent, const char *name, struct stat &status)
{
    return fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) == 0;
}

Ended serveMakeFolder(const MakeFolder &request, const Call &call)
{
    if (mkdir(call.path, request.isPrivate ? 0700 : 0777) == 0)
        return {};
    const Ended refusal = failure();
    struct stat status = {};
    return request.isPrivate && isThereAt(AT_FDCWD, call.path, status) && S_ISDIR(status.st_mode) ? Ended() : refusal;
}

Ended serveMakeLink(const MakeLink &, const Call &call)
{
    if (call.rest.size() > longestPath)
        return failure(ENAMETOOLONG);
    std::array<char, longestPath + 1> target;
    *std::ranges::copy(call.rest, target.data()).out = '\0';
    // A try that was cut off may have made it.
    if (symlink(target.data(), call.path) == 0)
        return {};
    return errno == EEXIST && unlink(call.path) == 0 ? outcomeOf(symlink(target.data(), call.path)) : failure();
}

Ended serveSetOwner(const SetOwner &request, const Call &call)
{
    return outcomeOf(lchown(call.path, uid_t(request.user), gid_t(request.group)));
}

Ended serveSetMode(const SetMode &request, const Call &call)
{
    struct stat status = {};
    if (stat(call.path, &status) != 0)
        return failure();
    const mode_t inherited = S_ISDIR(status.st_mode) && !request.isExact ? status.st_mode & S_ISGID : 0;
    // A volume may take one and not the other.
    const Ended mode = outcomeOf(chmod(call.path, mode_t(request.mode) | inherited));
    const std::array<timespec, 2> times{{{0, UTIME_OMIT}, {time_t(request.modified), 0}}};
    const Ended time = request.setsTime ? outcomeOf(utimensat(AT_FDCWD, call.path, times.data(), 0)) : Ended();
    return mode.error != 0 ? mode : time;
}

// An overlay cannot rename a folder that has come with the image, but it can rename each file in it.
int renameByParts(int fromFolder, const char *from, int toFolder, const char *to, int depth)
{
    if (renameat(fromFolder, from, toFolder, to) == 0)
        return 0;
    if (errno != EXDEV)
        return errno;
    struct stat status = {};
    if (depth > deepestTree || !isThereAt(fromFolder, from, status) || !S_ISDIR(status.st_mode))
        return EXDEV;
    if (mkdirat(toFolder, to, 0700) != 0)
        return errno;

    const Descriptor source(openat(fromFolder, from, O_RDONLY | O_DIRECTORY | O_NOFOLLOW));
    const Descriptor target(openat(toFolder, to, O_RDONLY | O_DIRECTORY | O_NOFOLLOW));
    int error = source && target ? 0 : errno;
    // The kernel compares the mounts before it refuses these names.
    if (error == 0 && renameat(source.get(), ".", target.get(), ".") != 0 && errno == EXDEV)
        error = EXDEV;
    if (error == 0) {
        const int unread = forEachName(source.get(), ".", 0, [&](int folder, const char *name) {
            if (error == 0)
                error = renameByParts(folder, name, target.get(), name, depth + 1);
        });
        error = error != 0 ? error : unread;
    }
    if (error != 0) {
        // What has been moved already goes back.
        forEachName(target.get(), ".", 0,
                    [&](int folder, const char *name) { renameat(folder, name, source.get(), name); });
        unlinkat(toFolder, to, AT_REMOVEDIR);
        return error;
    }
    const std::array<timespec, 2> times{status.st_atim, status.st_mtim};
    std::ignore = fchown(target.get(), status.st_uid, status.st_gid); // Only root may.
    fchmod(target.get(), status.st_mode & 07777U);
    futimens(target.get(), times.data());
    return unlinkat(fromFolder, from, AT_REMOVEDIR) == 0 ? 0 : errno;
}

Ended serveRename(const Rename &request, const Call &call)
{
    const Path to(call.rest, Links::KeepLast);
    struct stat status = {};
    Ended ended = failure(to.error());
    if (to.error() == 0 && request.replaces)
        ended = outcomeOf(std::rename(call.path, to.get()));
    else if (to.error() == 0 && isThereAt(AT_FDCWD, to.get(), status))
        ended = failure(EEXIST);
    else if (to.error() == 0)
        ended = failure(renameByParts(AT_FDCWD, call.path, AT_FDCWD, to.get(), 0));
    ended.value = ended.error != 0 && isThereAt(AT_FDCWD, call.path, status);
    return ended;
}

// Neither device numbers nor the list of mounts show every border that a rename cannot cross.
Ended serveReach(const Reach &, const Call &call)
{
    const Path to(call.rest, Links::KeepLast);
    struct stat status = {};
    if (to.error() != 0 || isThereAt(AT_FDCWD, to.get(), status))
        return failure(EEXIST);
    if (mkdir(call.path, 0700) != 0 && errno != EEXIST)
        return failure();
    const Ended ended = outcomeOf(std::rename(call.path, to.get()));
    rmdir(ended.error == 0 ? to.get() : call.path);
    return ended;
}

// It goes on after a failure, and returns the first.
int removeTree(Line &line, int parent, const char *name, int depth)
{
    line.pulse();
    if (unlinkat(parent, name, 0) == 0)
        return 0;
    const int refusal = errno;
    struct stat status = {};
    if (!isThereAt(parent, name, status))
        return errno == ENOENT || errno == ENOTDIR ? 0 : errno;
    if (!S_ISDIR(status.st_mode))
        return refusal;
    if (depth > deepestTree)
        return ENAMETOOLONG;

    // Some file systems skip names in a folder that shrinks while it is read.
    for (int round = 1;; ++round) {
        int first = 0;
        const int unread = forEachName(parent, name, O_NOFOLLOW, [&](int folder, const char *inner) {
            const int error = removeTree(line, folder, inner, depth + 1);
            first = first != 0 ? first : error;
        });
        if (unlinkat(parent, name, AT_REMOVEDIR) == 0 || errno == ENOENT)
            return 0;
        if (first != 0 || unread != 0)
            return first != 0 ? first : unread;
        if (errno != ENOTEMPTY || round == roundsOfEmptying)
            return errno;
    }
}

Ended serveRemove(const Remove &request, const Call &call)
{
    if (request.what == Remove::tree)
        return failure(removeTree(call.line, AT_FDCWD, call.path, 0));
    return outcomeOf(request.what == Remove::emptyFolder ? rmdir(call.path) : unlink(call.path));
}

const Serves<MakeFolder, serveMakeFolder> makeFolderRequest(Links::KeepLast);
const Serves<MakeLink, serveMakeLink> makeLinkRequest(Links::KeepLast);
const Serves<SetOwner, serveSetOwner> setOwnerRequest(Links::KeepLast);
const Serves<SetMode, serveSetMode> setModeRequest(Links::Follow);
const Serves<Rename, serveRename> renameRequest(Links::KeepLast);
const Serves<Reach, serveReach> reachRequest(Links::KeepLast);
const Serves<Remove, serveRemove> removeRequest(Links::KeepLast);

} // namespace

} // namespace Podhatch::AgentFiles
