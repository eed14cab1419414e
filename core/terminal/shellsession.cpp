#include "core/terminal/shellsession.h"

#include "core/base/text.h"
#include "core/exec/containerscript.h"
#include "core/terminal/screen.h"

#include <QProcess>
#include <QScopedValueRollback>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype longestOpening = 8192;

} // namespace

ShellSession::ShellSession(ClusterPtr cluster, ShellLaunch launch, Screen &screen, QObject *parent)
    : QObject(parent)
    , m_cluster(std::move(cluster))
    , m_launch(std::move(launch))
    , m_screen(screen)
    , m_id(randomToken(8))
{
    connect(&screen, &Screen::input, this, [this](const QByteArray &bytes) {
        if (!m_hasStarted)
            m_typedAhead += bytes;
        m_wasTypedInto |= !m_feeding;
        // A program that asks the terminal questions and never reads the answers must not fill our memory.
        if (m_stream && m_takesInput && (!m_feeding || !m_stream->isInputFull()))
            m_stream->write(bytes);
    });
    if (m_launch.attaches) {
        fetchPod([this](const Pod &pod) { attach(pod); });
    } else if (m_launch.container.container.isEmpty()) {
        resolveContainer(m_cluster, m_launch.container, this)->then([this](const Result<ContainerRef> &chosen) {
            if (chosen)
                runIn(m_launch.container = *chosen, m_launch.folder);
            else
                emit failed(chosen.error());
        });
    } else {
        runIn(m_launch.container, m_launch.folder);
    }
}

// Runtimes leave a shell running when its connection closes.
ShellSession::~ShellSession()
{
    if (!m_mayBeRunning)
        return;
    Worker::start(std::make_shared<Worker>(),
                  [cluster = m_cluster, hangUp = finder("hangup"), tries = m_hasStarted ? 1 : 2] {
                      // A shell that has not spoken yet may still be on its way.
                      bool isDone = false;
                      for (int attempt = 0; attempt < tries && !isDone; ++attempt) {
                          QObject scope;
                          bool hasEnded = false;
                          Worker::waitAtMost(std::chrono::milliseconds(attempt * 1000), [] { return false; });
                          runToEnd(cluster, hangUp, &scope)->then([&](const Result<ExecOutcome> &outcome) {
                              hasEnded = true;
                              isDone = !outcome || outcome->status == 0;
                          });
                          Worker::waitAtMost(std::chrono::seconds(4), [&hasEnded] { return hasEnded; });
                      }
                  });
}

void ShellSession::resize(QSize cells)
{
    if (m_stream)
        m_stream->resize(cells);
}

ExecRequest ShellSession::finder(const QByteArray &wish) const
{
    return {.container = m_host,
            .command = {"sh", "-c", containerScript(u"findshell.sh"_s), "sh", m_id, wish},
            .isHarmless = true};
}

Job<QByteArray> *ShellSession::currentFolder(QObject *owner) const
{
    const Error unknown(Error::Kind::NotFound, tr("The shell's folder is not known."));
    if (!m_mayBeRunning || m_host != m_launch.container)
        return Job<QByteArray>::finished(unknown, owner);
    auto *job = new Job<QByteArray>(owner);
    runToEnd(m_cluster, finder("folder"), job)->thenOrFail(job, [job, unknown](const ExecOutcome &outcome) {
        job->finish(outcome.status == 0 && outcome.output.startsWith('/') ? Result(outcome.output.chopped(1))
                                                                          : unknown);
    });
    return job;
}

bool ShellSession::mayRunProgram() const
{
    return !m_launch.attaches && (m_wasTypedInto || !m_launch.command.isEmpty() || m_screen.isAlternate());
}

Job<QString> *ShellSession::runningProgram(QObject *owner) const
{
    const Error unknown(Error::Kind::NotFound, tr("It is not known what the shell runs."));
    if (!m_mayBeRunning)
        return Job<QString>::finished(unknown, owner);
    auto *job = new Job<QString>(owner);
    runToEnd(m_cluster, finder("program"), job)->thenOrFail(job, [job, unknown](const ExecOutcome &outcome) {
        const QByteArray verdict = outcome.output.left(64).trimmed();
        if (verdict == "idle")
            job->finish(QString());
        else if (verdict.startsWith("runs "))
            job->finish(printable(QString::fromUtf8(verdict.mid(5))));
        else
            job->finish(unknown);
    });
    return job;
}

void ShellSession::fetchPod(const std::function<void(const Pod &)> &next, const std::optional<Error> &instead)
{
    Pod::fetch(m_cluster, container().namespaceName, container().pod, this)
        ->then([this, next, instead](const Result<Pod> &pod) {
            if (pod)
                next(*pod);
            else
                emit failed(instead.value_or(pod.error()));
        });
}

void ShellSession::attach(const Pod &pod)
{
    const Result<ContainerRef> chosen = pod.choose(container().container);
    if (!chosen) {
        emit failed(chosen.error());
        return;
    }
    const Pod::Container &target = *pod.find(chosen->container);
    m_launch.container = *chosen;
    m_takesInput = target.hasInput;
    m_remark =
        target.hasInput
            ? tr(
                "Attached to the container's main process. What you type goes to it, so Ctrl+C can stop the container.")
            : tr("Attached to the container's main process, which takes no input. New output appears here.");
    if (!target.hasTerminal)
        m_screen.feed("\x1b[20h"); // Nothing adds carriage returns to its line feeds.
    ExecRequest request{*chosen, {}, target.hasInput, target.hasTerminal};
    request.attaches = true;
    open(request);
    connect(m_stream.get(), &ExecStream::started, this, [this] {
        m_hasStarted = true;
        emit started(m_remark);
    });
    if (target.hasInput && !target.hasTerminal) {
        // With no terminal in between, nothing echoes keys or turns Return into a line feed.
        m_takesInput = false;
        connect(&m_screen, &Screen::input, this, [this](QByteArray bytes) {
            if (m_feeding)
                return;
            const QScopedValueRollback feeding(m_feeding, true);
            m_stream->write(bytes.replace('\r', '\n'));
            m_screen.feed(bytes);
        });
    }
}

QByteArrayList ShellSession::scriptFor(const QByteArray &shell) const
{
    const QSize size = m_screen.size();
    return {shell,
            "-c",
            containerScript(u"shell.sh"_s),
            shell,
            m_id,
            QByteArray::number(size.height()),
            QByteArray::number(size.width()),
            escapedForPrintf(m_folder),
            m_launch.command.toUtf8()};
}

// What shell.sh prints. A terminal ignores it.
QByteArray ShellSession::bashWanted() const
{
    return "\x1b]9999;" + m_id + '\a';
}

void ShellSession::runIn(const ContainerRef &host, const QByteArray &folder)
{
    m_host = host;
    m_folder = folder;
    m_candidates = {scriptFor("sh")};
    QByteArrayList words;
    for (const QString &word : QProcess::splitCommand(m_launch.command))
        words.append(word.toUtf8());
    m_candidates += words.isEmpty() ? QList<QByteArrayList>{{"bash"}, {"ash"}, {"powershell.exe"}, {"cmd.exe"}}
                                    : QList<QByteArrayList>{words};
    runNext();
}

void ShellSession::runNext()
{
    const QByteArrayList command = m_candidates.takeFirst();
    m_mayBeRunning = command.contains(m_id);
    open({m_host, command, true, true});
}

void ShellSession::open(const ExecRequest &request)
{
    if (m_stream)
        m_stream.release()->deleteLater();
    ExecRequest endless = request;
    endless.endsInput = false;
    m_stream = std::make_unique<ExecStream>(m_cluster, endless);
    m_stream->resize(m_screen.size());
    if (request.withInput && !m_typedAhead.isEmpty())
        m_stream->write(m_typedAhead);
    m_opening.clear();
    const auto show = [this](const QByteArray &output) {
        m_opening += output.left(longestOpening - m_opening.size());
        if (output == bashWanted())
            return;
        if (!std::exchange(m_hasStarted, true))
            emit started(m_remark);
        m_unshown += output;
        feedScreen();
    };
    connect(m_stream.get(), &ExecStream::output, this, show);
    connect(m_stream.get(), &ExecStream::errorOutput, this, show);
    connect(m_stream.get(), &ExecStream::failed, this, &ShellSession::streamFailed);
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

void ShellSession::streamFailed(Error error)
{
    m_mayBeRunning &= error.kind == Error::Kind::ConnectionLost;
    if (error.kind == Error::Kind::ConnectionLost)
        error.advice.clear();
    if (error.kind != Error::Kind::MissingTool || m_launch.attaches) {
        emit failed(error);
        return;
    }
    if (!m_candidates.isEmpty()) {
        runNext();
        return;
    }
    if (m_launch.command.isEmpty())
        error.message = tr("The container %1 has no shell.").arg(m_host.text());
    fetchPod(
        [this, error](const Pod &pod) {
            const QString debugger = pod.debuggerFor(container().container);
            if (debugger.isEmpty() || m_host != container()) {
                emit failed(error);
                return;
            }
            const QByteArray root = pod.sharesProcesses ? QByteArray() : "/proc/1/root";
            m_remark = tr("%1 has no shell, so this runs in its debug container.").arg(container().text());
            if (!root.isEmpty())
                m_remark += tr(" Its own files are under %1.").arg(QLatin1String(root));
            runIn({container().namespaceName, container().pod, debugger},
                  root.isEmpty() || m_launch.folder.isEmpty() ? QByteArray() : root + m_launch.folder);
        },
        error);
}

// Half a frame at a time, so that keys and painting get through during a flood.
void ShellSession::feedScreen()
{
    constexpr qsizetype pieceSize = 8192;
    const QDeadlineTimer turn(8);
    qsizetype fed = 0;
    m_feeding = true;
    for (; fed < m_unshown.size() && (fed == 0 || !turn.hasExpired()); fed += pieceSize)
        m_screen.feed(QByteArrayView(m_unshown).sliced(fed, std::min(pieceSize, m_unshown.size() - fed)));
    m_feeding = false;
    m_unshown.remove(0, fed);
    m_stream->setPaused(!m_unshown.isEmpty());
    if (!m_unshown.isEmpty())
        QTimer::singleShot(0, this, &ShellSession::feedScreen);
}

} // namespace Podhatch
