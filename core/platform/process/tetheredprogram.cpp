#include "core/platform/process/tetheredprogram.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QCoreApplication>
#include <QStandardPaths>

#include <fcntl.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

using namespace Qt::StringLiterals;

namespace Podhatch {

// Where it is once installed, in the portable tarball, and in a build.
Result<QString> ownProgram(const QString &name)
{
    const QString own = QCoreApplication::applicationDirPath();
    const QString path = QStandardPaths::findExecutable(name, {own + "/../libexec"_L1, own + "/../../libexec"_L1, own});
    if (path.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("Podhatch's program %1 is not installed.").arg(name));
    return path;
}

Result<QString> tetherProgram()
{
    return ownProgram(u"podhatch-tether"_s);
}

void letGo(QProcess *process)
{
#ifdef __SANITIZE_ADDRESS__
    __lsan_ignore_object(process); // Podhatch does not wait for it, and so may end first.
#endif
    process->disconnect();
    if (process->state() == QProcess::NotRunning)
        process->deleteLater();
    QObject::connect(process, &QProcess::stateChanged, process, [process](QProcess::ProcessState state) {
        if (state == QProcess::NotRunning)
            process->deleteLater();
    });
}

TetheredProgram::TetheredProgram(const QStringList &command, const QProcessEnvironment &environment,
                                 std::optional<Streams> streams, QObject *parent)
    : QObject(parent)
    , m_process(new QProcess)
{
    const auto failToStart = [this](const QString &reason) {
        m_complaints = reason.toUtf8();
        QMetaObject::invokeMethod(
            this, [this] { emit ended(cannotRun); }, Qt::QueuedConnection);
    };
    const Result<QString> tether = tetherProgram();
    if (!tether) {
        failToStart(tether.error().message);
        return;
    }
    connect(m_process, &QProcess::errorOccurred, this, [this, failToStart](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            failToStart(m_process->errorString());
    });
    connect(m_process, &QProcess::readyReadStandardError, this, [this] {
        constexpr qsizetype mostKept = 16'384;
        m_complaints = QByteArray(m_complaints + m_process->readAllStandardError()).right(mostKept);
        emit complained();
    });
    connect(
        m_process, &QProcess::finished, this,
        [this](int code, QProcess::ExitStatus how) { emit ended(how == QProcess::NormalExit ? code : 128 + code); },
        Qt::QueuedConnection);

    m_process->setProcessEnvironment(environment);
    m_process->setStandardInputFile(QProcess::nullDevice());
    m_process->setReadChannel(QProcess::StandardError);
    if (streams) {
        m_process->setStandardOutputFile(QProcess::nullDevice());
        m_process->setChildProcessModifier([ends = *streams] {
            dup2(int(ends.input), STDIN_FILENO);
            dup2(int(ends.output), STDOUT_FILENO);
            for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
                fcntl(stream, F_SETFL, 0); // Most programs expect to block.
        });
    }
    m_process->start(*tether, QStringList{u"--tie"_s, QString::number(getpid())} + command);
}

TetheredProgram::~TetheredProgram()
{
    letGo(m_process);
    m_process->terminate();
}

QByteArray TetheredProgram::output()
{
    return m_process->readAllStandardOutput();
}

QByteArray TetheredProgram::complaints()
{
    const QSignalBlocker quiet(this);
    if (m_process->state() == QProcess::Running)
        m_process->waitForReadyRead(0);
    return m_complaints;
}

QString TetheredProgram::lastComplaints()
{
    constexpr qsizetype mostLines = 5;
    constexpr qsizetype longestLine = 2000; // It may be a link for logging in.
    QStringList lines;
    for (const QString &line : withoutEscapes(complaints()).split(u'\n')) {
        if (!line.trimmed().isEmpty())
            lines.append(printable(redacted(line.trimmed().left(longestLine))));
    }
    return lines.mid(std::max<qsizetype>(lines.size() - mostLines, 0)).join(u'\n');
}

} // namespace Podhatch
