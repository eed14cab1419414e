#include "core/terminal/shellsession.h"

#include "core/base/containerscript.h"
#include "core/terminal/screen.h"

#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

ShellSession::ShellSession(ClusterPtr cluster, ContainerRef container, const QByteArray &folder, Screen &screen,
                           QObject *parent)
    : QObject(parent)
    , m_cluster(std::move(cluster))
    , m_container(std::move(container))
    , m_screen(screen)
    , m_stream(m_cluster,
               {m_container, {"sh", "-c", containerScript(u"shell.sh"_s), "sh", escapedForPrintf(folder)}, true, true})
{
    m_stream.resize(screen.size());
    connect(&screen, &Screen::input, this, [this](const QByteArray &bytes) {
        // A program that asks the terminal questions and never reads the answers must not fill our memory.
        if (!m_feeding || !m_stream.isInputFull())
            m_stream.write(bytes);
    });
    connect(&m_stream, &ExecStream::output, this, &ShellSession::show);
    connect(&m_stream, &ExecStream::exited, this, [this](int status) {
        m_processId = 0;
        emit exited(status);
    });
    connect(&m_stream, &ExecStream::failed, this, [this](Error error) {
        m_processId = 0; // By the time we are back, the number may be another process's.
        if (error.kind == Error::Kind::MissingTool) {
            error.message = tr("The container %1 has no shell (sh).").arg(m_container.text());
            error.advice = tr("Its image was built without one.");
        } else if (error.kind == Error::Kind::ConnectionLost) {
            error.advice.clear();
        }
        emit failed(error);
    });
}

// Runtimes leave a shell running when its connection closes.
ShellSession::~ShellSession()
{
    if (m_processId <= 1)
        return;
    const ExecRequest hangUp{m_container, {"sh", "-c", "kill -HUP \"$1\"", "sh", QByteArray::number(m_processId)}};
    Worker::start(std::make_shared<Worker>(), [cluster = m_cluster, hangUp] {
        ExecStream stream(cluster, hangUp);
        bool ended = false;
        connect(&stream, &ExecStream::exited, &stream, [&ended] { ended = true; });
        connect(&stream, &ExecStream::failed, &stream, [&ended] { ended = true; });
        Worker::waitAtMost(std::chrono::seconds(4), [&ended] { return ended; });
    });
}

void ShellSession::show(const QByteArray &output)
{
    QByteArray rest = output;
    if (m_firstLine) {
        *m_firstLine += output;
        // Keys typed ahead are echoed, and may come before the line.
        const QByteArray mark = "podhatch-shell ";
        const qsizetype start = m_firstLine->indexOf(mark);
        const qsizetype end = start < 0 ? -1 : m_firstLine->indexOf('\n', start);
        if (end < 0 && m_firstLine->size() < 4096)
            return;
        rest = *std::exchange(m_firstLine, {});
        if (end >= 0) {
            m_processId = rest.sliced(start, end - start).sliced(mark.size()).trimmed().toLongLong();
            rest.remove(start, end + 1 - start);
        }
        emit started();
    }
    m_unshown += rest;
    feedScreen();
}

// Half a frame at a time, so that keys and painting get through during a flood.
void ShellSession::feedScreen()
{
    constexpr qsizetype pieceSize = 1024;
    const QDeadlineTimer turn(8);
    qsizetype fed = 0;
    m_feeding = true;
    for (; fed < m_unshown.size() && (fed == 0 || !turn.hasExpired()); fed += pieceSize)
        m_screen.feed(QByteArrayView(m_unshown).sliced(fed, std::min(pieceSize, m_unshown.size() - fed)));
    m_feeding = false;
    m_unshown.remove(0, fed);
    m_stream.setPaused(!m_unshown.isEmpty());
    if (!m_unshown.isEmpty())
        QTimer::singleShot(1, this, &ShellSession::feedScreen);
}

} // namespace Podhatch
