// The program that Podhatch may put into a container. resources/container/agent.sh starts it, in its private folder:
//
//     agent dropped PID                        see environment.h
//     agent create|find NAME ID FOLDER         attaches this exec to the shell of that name
//     agent serve ROOT ID FOLDER               serves files to this exec; see files/server.h
//
// docs/security.md says what it does there.
#include "app/agent/door.h"
#include "app/agent/environment.h"
#include "app/agent/files/server.h"
#include "app/agent/home.h"
#include "app/agent/keeper.h"

#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

using namespace Podhatch::Agent;

namespace {

// An ordinary child would pass to the container's first process when this one ends, and that often reaps nothing. A
// sibling has the container runtime for its parent. qemu-user cannot make one.
pid_t forkSibling()
{
    const auto sibling = pid_t(syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0));
    return sibling >= 0 ? sibling : fork();
}

[[noreturn]] void keepShell(const Door &door, Descriptor listener, Descriptor lock, const char *id, const char *folder)
{
    setsid();
    // The exec ends only when nobody has its streams open.
    const Descriptor nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        dup2(nothing.get(), stream);
    Keeper keeper(id, folder, std::move(listener));
    keeper.run();
    door.remove();
    Home::leave(std::move(lock));
    _exit(0); // Only this lets the visitors go, so an exec that has ended has left nothing behind.
}

int refuse(Refused refusal, std::string_view reason = {})
{
    std::array<char, 512> frame{};
    return write(STDOUT_FILENO, frame.data(), Frame::write(frame.data(), refusal, reason)) > 0 ? 0 : 1;
}

int visit(Descriptor &lock, bool mayCreate, const char *name, const char *id, const char *folder)
{
    Descriptor turn = Home::takeTurn();
    if (!turn) // The last user of the folder has just removed it. Podhatch tries again.
        return 1;
    const Door door(name);
    Descriptor connection = door.knock();
    if (!connection && !mayCreate)
        return refuse({Refused::gone});
    if (!connection) {
        Descriptor keepersLock = Home::enter();
        Descriptor listener = door.open();
        const pid_t keeper = listener && keepersLock ? forkSibling() : -1;
        if (keeper < 0)
            return refuse({Refused::cannotStart}, std::strerror(errno));
        if (keeper == 0) {
            turn.close();
            lock.close();
            keepShell(door, std::move(listener), std::move(keepersLock), id, folder);
        }
        connection = door.knock();
    }
    turn.close();
    char nothing = 0;
    return Door::handOver(connection) && read(connection.get(), &nothing, 1) == 0 ? 0 : 1;
}

} // namespace

int main(int argc, char **argv)
{
    const std::string_view task = argc > 1 ? argv[1] : "";
    if (task == "dropped" && argc == 3)
        return Environment::printDropped(argv[2]);
    if ((task != "create" && task != "find" && task != "serve") || argc != 5)
        return 2;

    prctl(PR_SET_NAME, "podhatch-agent");
    if (task == "serve") {
        // The folder is this session's alone. With it gone, no end of the process can leave anything behind.
        Home::leave(Home::enter());
        Podhatch::AgentFiles::serveFiles(argv[2], argv[4]);
    }
    // The keeper reads its signals. A visitor ends when the keeper lets it go.
    sigset_t blocked;
    sigemptyset(&blocked);
    for (const int signal : {SIGCHLD, SIGTERM, SIGHUP, SIGINT, SIGPIPE})
        sigaddset(&blocked, signal);
    sigprocmask(SIG_BLOCK, &blocked, nullptr);

    Descriptor lock = Home::enter();
    const int status = lock ? visit(lock, task == "create", argv[2], argv[3], argv[4]) : 1;
    Home::leave(std::move(lock));
    return status;
}
