#include "core/platform/process/foreground.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QFile>

#include <array>
#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace Podhatch::Foreground {

namespace {

constexpr std::array passedSignals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
std::atomic<pid_t> commandId = 0;
std::atomic<int> earlySignal = 0;

// The terminal's keys have reached the command already. Its hanging up reaches only the leader of its session.
void passOn(int signal, siginfo_t *info, void *)
{
    const int error = errno;
    if (const pid_t id = commandId; id == 0)
        earlySignal = signal;
    else if (id > 0 && (info->si_code != SI_KERNEL || signal == SIGHUP))
        kill(id, signal);
    errno = error;
}

sigset_t catchSignals()
{
    sigset_t caught;
    sigemptyset(&caught);
    for (const int signal : passedSignals) {
        struct sigaction action = {};
        if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) // As under nohup.
            continue;
        action.sa_sigaction = passOn;
        action.sa_flags = SA_SIGINFO | SA_RESTART;
        sigaction(signal, &action, nullptr);
        sigaddset(&caught, signal);
    }
    return caught;
}

std::vector<char *> pointersTo(QByteArrayList &words)
{
    std::vector<char *> pointers;
    for (QByteArray &word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

Error startError(const QByteArray &program, int error)
{
    return {error == ENOENT ? Error::Kind::NotFound : Error::Kind::Rejected,
            sentence(Tr::tr("Cannot run %1: %2").arg(printable(QFile::decodeName(program)), qt_error_string(error)))};
}

} // namespace

Result<Done> start(const QByteArrayList &command, const QStringList &unset, const QByteArrayList &set)
{
    QByteArrayList words = command;
    QByteArrayList variables = set;
    for (char **each = environ; *each; ++each) {
        if (const QByteArray variable(*each); !unset.contains(QLatin1String(variable.split('=').first())))
            variables.append(variable);
    }
    const std::vector<char *> arguments = pointersTo(words);
    const std::vector<char *> environment = pointersTo(variables);
    std::array<int, 2> report{};
    if (pipe2(report.data(), O_CLOEXEC) != 0)
        return startError(command.first(), errno);

    const sigset_t caught = catchSignals();
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child == 0) {
        for (const int signal : passedSignals) {
            if (sigismember(&caught, signal) == 1)
                (void)std::signal(signal, SIG_DFL);
        }
        (void)std::signal(SIGPIPE, SIG_DFL);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() == parent)
            execvpe(arguments.front(), arguments.data(), environment.data());
        const int error = errno;
        _exit(write(report[1], &error, sizeof error) > 0 ? 1 : 2);
    }
    int error = errno;
    close(report[1]);
    const bool hasFailed = child < 0 || read(report[0], &error, sizeof error) > 0;
    close(report[0]);
    if (hasFailed)
        return startError(command.first(), error);
    commandId = child;
    if (const int signal = earlySignal; signal != 0)
        kill(child, signal);
    return Done();
}

// The command is reaped only once no more signals go to its id.
Ending wait()
{
    siginfo_t info = {};
    while (waitid(P_PID, id_t(commandId.load()), &info, WEXITED | WNOWAIT) != 0) {
        if (errno != EINTR)
            return {1};
    }
    waitpid(commandId.exchange(-1), nullptr, 0);
    return info.si_code == CLD_EXITED ? Ending{info.si_status} : Ending{128 + info.si_status, info.si_status};
}

void endBy(int signal)
{
    const rlimit noDump{0, 0};
    setrlimit(RLIMIT_CORE, &noDump);
    (void)std::signal(signal, SIG_DFL);
    (void)raise(signal);
    _exit(128 + signal);
}

} // namespace Podhatch::Foreground
