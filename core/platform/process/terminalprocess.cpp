#include "core/platform/process/terminalprocess.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/platform/process/tetheredprogram.h"

#include <QDir>
#include <QSocketNotifier>
#include <QStandardPaths>

#include <array>
#include <fcntl.h>
#include <pty.h>
#include <pwd.h>
#include <sys/ioctl.h>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

TerminalProcess::TerminalProcess(QObject *parent)
    : QObject(parent)
    , m_process(new QProcess)
{
    connect(m_process, &QProcess::finished, this, [this](int code, QProcess::ExitStatus how) {
        constexpr int mostReads = 64; // Something that it has left running may write for ever.
        for (int reads = 0; reads < mostReads && readSome(); ++reads) {}
        emit ended(how == QProcess::NormalExit ? code : 128 + code);
    });
}

TerminalProcess::~TerminalProcess()
{
    letGo(m_process);
    delete m_readable;
    delete m_writable;
    if (m_master >= 0)
        ::close(m_master);
}

QString TerminalProcess::shellOf(const QProcessEnvironment &environment)
{
    passwd entry{};
    passwd *found = nullptr;
    std::array<char, 4096> buffer{};
    if (const QString named = environment.value(u"SHELL"_s); !named.isEmpty())
        return named;
    getpwuid_r(geteuid(), &entry, buffer.data(), buffer.size(), &found);
    return found && *found->pw_shell ? QFile::decodeName(found->pw_shell) : u"/bin/sh"_s;
}

Result<Done> TerminalProcess::start(const QStringList &command, const QProcessEnvironment &environment, QSize cells)
{
    const QString program = QStandardPaths::findExecutable(command.first(), environment.value(u"PATH"_s).split(u':'));
    if (program.isEmpty())
        return Error(Error::Kind::NotFound,
                     Tr::tr("The program %1 is not installed, or not on the PATH.").arg(printable(command.first())));
    int slave = -1;
    if (openpty(&m_master, &slave, nullptr, nullptr, nullptr) != 0)
        return Error(Error::Kind::Rejected, sentence(Tr::tr("Cannot open a terminal: %1").arg(qt_error_string(errno))));
    for (const int end : {m_master, slave})
        fcntl(end, F_SETFD, FD_CLOEXEC);
    fcntl(m_master, F_SETFL, O_NONBLOCK);
    termios modes{};
    tcgetattr(slave, &modes);
    modes.c_iflag |= IUTF8;
    tcsetattr(slave, TCSANOW, &modes);
    resize(cells);

    m_process->setProcessEnvironment(environment);
    if (const QString home = environment.value(u"HOME"_s); QFileInfo(home).isDir())
        m_process->setWorkingDirectory(home);
    m_process->setChildProcessModifier([slave] {
        setsid();
        ioctl(slave, TIOCSCTTY, 0);
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
            dup2(slave, stream);
    });
    m_process->start(program, command.mid(1));
    const bool hasStarted = m_process->waitForStarted();
    ::close(slave);
    if (!hasStarted)
        return Error(Error::Kind::Rejected,
                     sentence(Tr::tr("Cannot run %1: %2").arg(printable(program), m_process->errorString())));

    m_readable = new QSocketNotifier(m_master, QSocketNotifier::Read);
    m_writable = new QSocketNotifier(m_master, QSocketNotifier::Write);
    connect(m_readable, &QSocketNotifier::activated, this, &TerminalProcess::readSome);
    connect(m_writable, &QSocketNotifier::activated, this, &TerminalProcess::writeSome);
    return Done();
}

// A little at a time, so that keys and painting get through during a flood.
bool TerminalProcess::readSome()
{
    std::array<char, 8192> buffer{};
    const ssize_t size = ::read(m_master, buffer.data(), buffer.size());
    if (size > 0)
        emit output(QByteArray(buffer.data(), size));
    else if (size == 0 || (errno != EAGAIN && errno != EINTR))
        m_readable->setEnabled(false);
    return size > 0;
}

void TerminalProcess::write(const QByteArray &bytes)
{
    m_unwritten += bytes;
    if (m_writable)
        writeSome();
}

bool TerminalProcess::isInputFull() const
{
    return m_unwritten.size() > (1 << 20);
}

void TerminalProcess::writeSome()
{
    if (const ssize_t size = ::write(m_master, m_unwritten.constData(), size_t(m_unwritten.size())); size >= 0)
        m_unwritten.remove(0, size);
    else if ((errno != EAGAIN && errno != EINTR) || !m_readable->isEnabled())
        m_unwritten.clear();
    m_writable->setEnabled(!m_unwritten.isEmpty());
}

void TerminalProcess::resize(QSize cells) const
{
    winsize size{ushort(cells.height()), ushort(cells.width()), 0, 0};
    if (m_master >= 0)
        ioctl(m_master, TIOCSWINSZ, &size);
}

QString TerminalProcess::programInForeground() const
{
    const pid_t group = tcgetpgrp(m_master);
    if (group <= 0 || group == m_process->processId())
        return {};
    QFile name(u"/proc/%1/comm"_s.arg(group));
    return name.open(QIODevice::ReadOnly) ? printable(QString::fromUtf8(name.readAll().trimmed()))
                                          : Tr::tr("a program");
}

} // namespace Podhatch
