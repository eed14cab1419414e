#include "core/shell/plainshell.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/exec/containerscript.h"

#include <QProcess>

using namespace Qt::StringLiterals;

namespace Podhatch {

PlainShell::PlainShell(ClusterPtr cluster, const ContainerRef &host, QByteArray folder, QString command, QSize cells)
    : m_probe{std::move(cluster), host, randomToken(8)}
    , m_folder(std::move(folder))
    , m_command(std::move(command))
    , m_cells(cells)
{
    m_candidates = {scriptFor("sh")};
    QByteArrayList words;
    for (const QString &word : QProcess::splitCommand(m_command))
        words.append(word.toUtf8());
    m_candidates += words.isEmpty() ? QList<QByteArrayList>{{"bash"}, {"ash"}, {"powershell.exe"}, {"cmd.exe"}}
                                    : QList<QByteArrayList>{words};
    runNext();
}

// Runtimes leave a shell running when its connection closes. One that has not spoken yet may still be on its way.
PlainShell::~PlainShell()
{
    delete m_stream.release();
    if (m_mayBeRunning)
        finishInBackground([probe = m_probe](QObject *owner) { return probe.hangUp(owner); }, m_hasStarted ? 1 : 2);
}

void PlainShell::write(const QByteArray &bytes)
{
    if (!m_hasStarted)
        m_typedAhead += bytes;
    m_stream->write(bytes);
}

void PlainShell::resize(QSize cells)
{
    m_cells = cells;
    m_stream->resize(cells);
}

QByteArrayList PlainShell::scriptFor(const QByteArray &shell) const
{
    return {shell,
            "-c",
            containerScript(u"shell.sh"_s),
            shell,
            m_probe.id,
            QByteArray::number(m_cells.height()),
            QByteArray::number(m_cells.width()),
            escapedForPrintf(m_folder),
            m_command.toUtf8()};
}

// What shell.sh prints. A terminal ignores it.
QByteArray PlainShell::bashWanted() const
{
    return "\x1b]9999;" + m_probe.id + '\a';
}

void PlainShell::runNext()
{
    const QByteArrayList command = m_candidates.takeFirst();
    m_mayBeRunning = command.contains(m_probe.id);
    m_opening.clear();
    m_stream.reset(new ExecStream(m_probe.cluster, {m_probe.host, command, true, true, false}));
    m_stream->resize(m_cells);
    if (!m_typedAhead.isEmpty())
        m_stream->write(m_typedAhead);
    connect(m_stream.get(), &ExecStream::output, this, &PlainShell::show);
    connect(m_stream.get(), &ExecStream::errorOutput, this, &PlainShell::show);
    connect(m_stream.get(), &ExecStream::inputSent, this, &ShellWire::inputSent);
    connect(m_stream.get(), &ExecStream::failed, this, &PlainShell::streamFailed);
    connect(m_stream.get(), &ExecStream::exited, this, [this](int status) {
        m_mayBeRunning = false;
        if (m_opening.contains(bashWanted()) && !std::exchange(m_hasTurnedToBash, true)) {
            m_candidates.prepend(scriptFor("bash"));
            runNext();
        } else {
            emit exited(status);
        }
    });
}

void PlainShell::show(const QByteArray &bytes)
{
    constexpr qsizetype longestOpening = 8192;
    m_opening += bytes.left(longestOpening - m_opening.size());
    if (bytes == bashWanted())
        return;
    if (!std::exchange(m_hasStarted, true))
        emit started({});
    emit output(bytes);
}

void PlainShell::streamFailed(Error error)
{
    m_mayBeRunning &= error.kind == Error::Kind::ConnectionLost;
    if (error.kind == Error::Kind::ConnectionLost)
        error.advice.clear();
    if (error.kind == Error::Kind::MissingTool && !m_candidates.isEmpty()) {
        runNext();
        return;
    }
    if (error.kind == Error::Kind::MissingTool && m_command.isEmpty())
        error.message = Tr::tr("The container %1 has no shell.").arg(m_probe.host.text());
    emit failed(error);
}

} // namespace Podhatch
