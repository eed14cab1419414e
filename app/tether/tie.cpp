#include "app/tether/tie.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <poll.h>
#include <sstream>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace Podhatch {

namespace {

constexpr int cannotRun = 126;
constexpr int notFound = 127;
constexpr int firstSignalStatus = 128;
constexpr int looksInASecond = 100;
constexpr int carriesStatus = SIGUSR1;

int shellStatusOf(int status)
{
    return WIFEXITED(status) ? WEXITSTATUS(status) : firstSignalStatus + WTERMSIG(status);
}

int failToRun(const char *program)
{
    const int status = errno == ENOENT ? notFound : cannotRun;
    std::perror(program);
    return status;
}

// Reaps those that have ended.
bool hasChildren()
{
    pid_t ended = 0;
    while ((ended = waitpid(-1, nullptr, WNOHANG)) > 0) {}
    return ended == 0;
}

void endGroup(pid_t group)
{
    kill(-group, SIGTERM);
    for (int look = 0; look < looksInASecond; ++look) {
        if (!hasChildren() || kill(-group, 0) != 0)
            return;
        usleep(1'000'000 / looksInASecond);
    }
    kill(-group, SIGKILL);
}

// A child's number cannot pass to another process before we have reaped it.
void signalChildren(int signal)
{
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/proc", error), end; entry != end; entry.increment(error)) {
        std::string line;
        std::getline(std::ifstream(entry->path() / "stat"), line, '\0');
        pid_t process = 0;
        pid_t parent = 0;
        char state = 0;
        std::istringstream(line) >> process;
        std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent;
        if (process > 0 && parent == getpid())
            kill(process, signal);
    }
}

// The children of each come to us when it ends. One that runs as another user cannot be ended, so this gives up.
void endChildren()
{
    for (int look = 0; look < 3 * looksInASecond && hasChildren(); ++look) {
        if (look == 0 || look >= looksInASecond)
            signalChildren(look == 0 ? SIGTERM : SIGKILL);
        usleep(1'000'000 / looksInASecond);
    }
}

struct Tie
{
    char **command;
    pid_t front = getpid(); // The process that Podhatch has started, and waits for.
    int podhatch = -1;      // It becomes readable when Podhatch ends. Linux has such descriptors from 5.3 on.
    sigset_t awaited{};
    sigset_t usualMask{};
};

// A daemon may serve the next run of the command too, as an ssh with ControlPersist does. So it may stay while
// Podhatch does, which is told the command's status at once.
void keepDaemons(const Tie &tie, int status)
{
    if (getppid() == tie.front)
        sigqueue(tie.front, carriesStatus, {.sival_int = status});
    close(STDERR_FILENO);
    constexpr int betweenReapings = 5000;
    pollfd podhatch{.fd = tie.podhatch, .events = POLLIN, .revents = 0};
    while (tie.podhatch >= 0 && hasChildren() && poll(&podhatch, 1, betweenReapings) == 0) {}
    endChildren();
}

// The command's parent. Everything that the command starts becomes its child when orphaned.
int keep(const Tie &tie)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != tie.front)
        return 1;
    const pid_t child = fork();
    if (child == 0) {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigprocmask(SIG_SETMASK, &tie.usualMask, nullptr);
        execvp(*tie.command, tie.command);
    }
    if (child <= 0)
        return failToRun(*tie.command);
    setpgid(child, child);
    close(STDIN_FILENO);
    close(STDOUT_FILENO);

    int status = SIGTERM;
    while (sigwaitinfo(&tie.awaited, nullptr) != SIGTERM && waitpid(child, &status, WNOHANG) != child) {}
    endGroup(child);
    if (hasChildren())
        keepDaemons(tie, shellStatusOf(status));
    return shellStatusOf(status);
}

int awaitStatus(const Tie &tie, pid_t keeper)
{
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    int status = 0;
    while (waitpid(keeper, &status, WNOHANG) != keeper) {
        siginfo_t details{};
        const int signal = sigwaitinfo(&tie.awaited, &details);
        if (signal == carriesStatus && details.si_pid == keeper)
            return details.si_value.sival_int;
        if (signal == SIGTERM)
            kill(keeper, SIGTERM);
    }
    return shellStatusOf(status);
}

} // namespace

int tie(const std::string &parent, char **command)
{
    Tie tie{command};
    sigemptyset(&tie.awaited);
    for (const int signal : {SIGTERM, SIGCHLD, carriesStatus})
        sigaddset(&tie.awaited, signal);
    sigprocmask(SIG_BLOCK, &tie.awaited, &tie.usualMask);
    setsid(); // Whatever kills Podhatch's group must leave this process to clear up.
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    tie.podhatch = int(syscall(SYS_pidfd_open, getppid(), 0));
    if (std::to_string(getppid()) != parent)
        return 1;

    const pid_t keeper = fork();
    if (keeper < 0)
        return failToRun(*command);
    return keeper == 0 ? keep(tie) : awaitStatus(tie, keeper);
}

} // namespace Podhatch
