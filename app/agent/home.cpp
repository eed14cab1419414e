#include "app/agent/home.h"

#include <array>
#include <climits>
#include <dirent.h>
#include <fcntl.h>
#include <string_view>
#include <sys/file.h>

namespace Podhatch::Agent::Home {

namespace {

constexpr const char *turnFile = "turn";

Descriptor locked(Descriptor file, int kind)
{
    return file && flock(file.get(), kind) == 0 ? std::move(file) : Descriptor();
}

// Whoever may rename folders on the volume could have put another of this user's in its place.
bool isOurs(std::string_view name)
{
    return name == turnFile || name.starts_with("agent-") || name.starts_with("upload-") || name.starts_with("shell-");
}

} // namespace

Descriptor enter()
{
    return locked(Descriptor(open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC)), LOCK_SH);
}

void leave(Descriptor lock)
{
    // Of two that leave at once, the second to let go finds nobody.
    flock(lock.get(), LOCK_UN);
    DIR *folder = flock(lock.get(), LOCK_EX | LOCK_NB) == 0 ? opendir(".") : nullptr;
    if (!folder)
        return;
    while (const dirent *entry = readdir(folder)) {
        if (isOurs(entry->d_name))
            unlink(entry->d_name);
    }
    closedir(folder);
    if (std::array<char, PATH_MAX> path{}; getcwd(path.data(), path.size()))
        rmdir(path.data());
}

Descriptor takeTurn()
{
    return locked(Descriptor(open(turnFile, O_RDWR | O_CREAT | O_CLOEXEC, 0600)), LOCK_EX);
}

} // namespace Podhatch::Agent::Home
