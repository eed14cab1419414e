#include "core/platform/childprocess.h"

#include <QSocketNotifier>

#include <array>
#include <csignal>
#include <fcntl.h>
#include <pty.h>
#include <pwd.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace Podhatch {

static void endWithParent()
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

ChildProcess::ChildProcess(QObject *parent)
    : QProcess(parent)
{
    setChildProcessModifier(endWithParent);
}

ChildProcess::~ChildProcess()
{
    disconnect();
    stop();
    waitForFinished(1000); // Only collects a process that is already killed.
    delete m_notifier;
    for (const int descriptor : {m_master, m_slave}) {
        if (descriptor >= 0)
            ::close(descriptor);
    }
}

bool ChildProcess::inputIsTerminal()
{
    return isatty(STDIN_FILENO);
}

QString ChildProcess::userName()
{
    passwd entry{};
    passwd *found = nullptr;
    std::array<char, 4096> buffer{};
    getpwuid_r(geteuid(), &entry, buffer.data(), buffer.size(), &found);
    return found ? QString::fromLocal8Bit(found->pw_name) : QString::number(geteuid());
}

void ChildProcess::detachFromTerminal()
{
    m_ownSession = true;
    setChildProcessModifier([] {
        setsid();
        endWithParent();
    });
}

bool ChildProcess::attachToNewTerminal()
{
    winsize size{24, 80, 0, 0};
    if (openpty(&m_master, &m_slave, nullptr, nullptr, &size) != 0)
        return false;
    fcntl(m_master, F_SETFD, FD_CLOEXEC);
    fcntl(m_slave, F_SETFD, FD_CLOEXEC);
    fcntl(m_master, F_SETFL, O_NONBLOCK);
    m_ownSession = true;
    setChildProcessModifier([slave = m_slave] {
        setsid();
        endWithParent();
        ioctl(slave, TIOCSCTTY, 0);
        dup2(slave, STDIN_FILENO);
        dup2(slave, STDERR_FILENO);
    });
    m_notifier = new QSocketNotifier(m_master, QSocketNotifier::Read, this);
    connect(m_notifier, &QSocketNotifier::activated, this, &ChildProcess::readTerminal);
    return true;
}

void ChildProcess::writeToTerminal(const QByteArray &bytes) const
{
    if (m_master >= 0) {
        // Like a real keyboard, this drops what a program that does not read has no room for.
        [[maybe_unused]] const ssize_t written = ::write(m_master, bytes.constData(), size_t(bytes.size()));
    }
}

void ChildProcess::resizeTerminal(QSize cells) const
{
    winsize size{ushort(cells.height()), ushort(cells.width()), 0, 0};
    if (m_master >= 0)
        ioctl(m_master, TIOCSWINSZ, &size);
}

void ChildProcess::readTerminal()
{
    std::array<char, 16384> buffer{};
    const ssize_t size = m_master >= 0 ? ::read(m_master, buffer.data(), buffer.size()) : 0;
    if (size > 0)
        emit terminalOutput(QByteArray(buffer.data(), size));
}

void ChildProcess::stop()
{
    if (state() == NotRunning)
        return;
    if (m_ownSession && processId() > 0)
        ::kill(-pid_t(processId()), SIGKILL);
    kill();
}

} // namespace Podhatch
