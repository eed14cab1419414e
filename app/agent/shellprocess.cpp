#include "app/agent/shellprocess.h"

#include "app/agent/environment.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <dirent.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>

namespace Podhatch::Agent {

namespace {

const char *terminated(std::string_view text)
{
    const char *copy = text.empty() ? nullptr : strndup(text.data(), text.size());
    return copy ? copy : "";
}

void setVariables(const char *id)
{
    // findshell.sh tells this process from any other by the first.
    std::array<char, 64> mark{};
    (void)std::snprintf(mark.data(), mark.size(), "%.16s-%d-", id, getpid());
    setenv("PODHATCH_SHELL", mark.data(), 1);
    setenv("TERM", "xterm-256color", 1);
    setenv("COLORTERM", "truecolor", 1);
}

// It does what shell.sh does without the agent.
[[noreturn]] void becomeShell(const ShellProcess::Launch &launch, int terminal)
{
    setsid();
    ioctl(terminal, TIOCSCTTY, 0);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        dup2(terminal, stream);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);

    const bool needsBash = Environment::restoreDropped();
    setVariables(launch.id);
    if (chdir(launch.usualFolder) != 0 && chdir("/") != 0)
        _exit(126);
    if (const char *folder = terminated(launch.folder); *folder && chdir(folder) != 0)
        (void)std::fprintf(stderr, "cd: %s: %s\n", folder, std::strerror(errno));

    const char *command = terminated(launch.command);
    if (*command && needsBash)
        execlp("bash", "bash", "-c", command, nullptr);
    if (*command) {
        execlp("sh", "sh", "-c", command, nullptr);
    } else {
        for (const char *shell : {"bash", "ash", "sh"})
            execlp(shell, shell, nullptr);
    }
    std::perror("sh");
    _exit(127);
}

} // namespace

bool ShellProcess::start(const Launch &launch)
{
    m_terminal = Descriptor(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK));
    const char *name = m_terminal && unlockpt(terminal()) == 0 ? ptsname(terminal()) : nullptr;
    m_inside = Descriptor(name ? open(name, O_RDWR | O_NOCTTY | O_CLOEXEC) : -1);
    termios mode{};
    if (!m_inside || tcgetattr(m_inside.get(), &mode) != 0)
        return false;
    mode.c_iflag |= IUTF8;
    tcsetattr(m_inside.get(), TCSANOW, &mode);
    resize(launch.size);
    const pid_t child = fork();
    if (child == 0)
        becomeShell(launch, m_inside.get());
    m_shell = std::max(child, 0);
    return child > 0;
}

void ShellProcess::resize(Resize size) const
{
    const auto cells = [](Number count) { return static_cast<unsigned short>(std::clamp<Number>(count, 1, 10'000)); };
    const winsize window{cells(size.rows), cells(size.columns), 0, 0};
    ioctl(terminal(), TIOCSWINSZ, &window);
}

// A line editor turns the echo off too, but takes single keys.
bool ShellProcess::hidesTyping() const
{
    termios mode{};
    return tcgetattr(terminal(), &mode) == 0 && (mode.c_lflag & (ECHO | ICANON)) == ICANON;
}

std::string_view ShellProcess::folder()
{
    for (const pid_t process : {tcgetpgrp(terminal()), m_shell}) {
        std::array<char, 32> link{};
        (void)std::snprintf(link.data(), link.size(), "/proc/%d/cwd", process);
        if (const ssize_t size = readlink(link.data(), m_folder.data(), m_folder.size()); size > 0)
            return {m_folder.data(), std::size_t(size)};
    }
    return {};
}

void ShellProcess::reap()
{
    int outcome = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &outcome, WNOHANG)) > 0;) {
        if (ended != m_shell || m_status)
            continue;
        m_wasToldToEnd = WIFSIGNALED(outcome) && (WTERMSIG(outcome) == SIGHUP || WTERMSIG(outcome) == SIGTERM);
        m_status = WIFSIGNALED(outcome) ? 128 + WTERMSIG(outcome) : WEXITSTATUS(outcome);
    }
}

void ShellProcess::end()
{
    if (m_shell == 0)
        return;
    reap();
    hangUp();
    if (m_status) {
        // What the shell's exit has hung up must be reaped here. A job under nohup goes on, as it would without us.
        awaitEmptySession(200, 0);
        return;
    }
    signalSession(SIGHUP);
    signalSession(SIGCONT);
    if (!awaitEmptySession(2000, 0))
        awaitEmptySession(2000, SIGKILL);
}

bool ShellProcess::awaitEmptySession(int milliseconds, int signal)
{
    constexpr int step = 10;
    for (int waited = 0; waited < milliseconds; waited += step) {
        reap();
        if (signalSession(signal) == 0)
            return true;
        usleep(step * 1000);
    }
    return false;
}

int ShellProcess::signalSession(int signal) const
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return 0;
    int count = 0;
    while (const dirent *entry = readdir(processes)) {
        const auto process = pid_t(std::strtol(entry->d_name, nullptr, 10));
        if (process > 0 && (getsid(process) == m_shell || (process == m_shell && !m_status)))
            count += kill(process, signal) == 0 ? 1 : 0;
    }
    closedir(processes);
    return count;
}

} // namespace Podhatch::Agent
