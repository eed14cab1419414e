#include "core/logs/logreader.h"

#include "core/cluster/objectref.h"
#include "core/cluster/recovery.h"

using namespace std::chrono_literals;

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// A quiet log and a dead connection look alike, so a quiet one is opened anew.
constexpr std::chrono::seconds longestQuiet(60);

} // namespace

LogReader::LogReader(ClusterPtr cluster, ContainerRef container, const LogOptions &options)
    : m_cluster(std::move(cluster))
    , m_container(std::move(container))
    , m_options(options)
{
    m_options.follows &= !options.previous;
    m_sinceStart.start();
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &LogReader::start);
    m_batchTimer.setSingleShot(true);
    m_batchTimer.callOnTimeout(this, &LogReader::deliver);
    connect(m_cluster.get(), &Cluster::reconnectWanted, this, [this] {
        if (!m_isHeldBack && (m_state.phase != WatchState::Phase::Stopped || m_state.error))
            start();
    });
}

void LogReader::consumed(qint64 weight)
{
    if (const qint64 before = m_unconsumed.fetch_sub(weight); before >= window / 4 && before - weight < window / 4) {
        QMetaObject::invokeMethod(
            this,
            [this] {
                if (std::exchange(m_isHeldBack, false))
                    start();
            },
            Qt::QueuedConnection);
    }
}

// A role may read logs without reading pods; `next` then learns nothing.
void LogReader::inspect(const std::function<void(const Pod::Container *, bool)> &next)
{
    m_call = Pod::fetch(m_cluster, m_container.namespaceName, m_container.pod, this)
                 ->then([this, next](const Result<Pod> &pod) {
                     m_call.clear();
                     const bool isGone = !m_podUid.isEmpty()
                                      && (pod ? pod->uid != m_podUid : pod.error().kind == Error::Kind::NotFound);
                     if (isGone) {
                         m_splitter.finish(m_lines);
                         deliver();
                         emit remarked(tr("The pod was deleted."));
                         stop();
                     } else if (pod) {
                         m_podUid = pod->uid;
                         m_splitter.setNodeIsRecent(pod->isOnRecentNode);
                         if (m_container.container.isEmpty())
                             m_container.container = pod->defaultContainer;
                         const auto found =
                             std::ranges::find(pod->everyContainer, m_container.container, &Pod::Container::name);
                         next(found == pod->everyContainer.end() ? nullptr : &*found,
                              found != pod->everyContainer.end() && pod->willNotRunAgain(*found));
                     } else if (pod.error().kind == Error::Kind::Forbidden) {
                         next(nullptr, false);
                     } else {
                         failed(pod.error());
                     }
                 });
}

void LogReader::start()
{
    // A log that stayed empty has nothing to cut off, and a limit could drop what comes before we are back.
    if (m_call && m_state.phase == WatchState::Phase::Live && m_sinceRequest.hasExpired(2000))
        m_options.tail = -1;
    delete m_call;
    m_timer.stop();
    inspect([this](const Pod::Container *container, bool isOver) {
        // If the pod cannot be read, there is no telling.
        m_mayBeWaiting = container ? container->status[u"state"][u"waiting"].isObject() : m_podUid.isEmpty();
        m_hasJustCrashed = m_options.findsLastCrash && container && !isOver && container->restarts() > 0
                        && container->status[u"state"][u"terminated"].isObject();
        const QString instance = container ? container->instance() : QString();
        if (container && m_options.outlivesRestarts && m_options.follows && !isOver
            && (instance.isEmpty() || (m_isDrained && instance == m_instance))) {
            setState({WatchState::Phase::Live, {}});
            m_timer.start(m_waitBackoff.next()); // Until it starts.
            return;
        }
        m_waitBackoff.reset();
        if (const QString old = std::exchange(m_instance, instance);
            !old.isEmpty() && !instance.isEmpty() && instance != old && !m_options.previous) {
            m_isNewRun = true;
            m_owesPrevious = !std::exchange(m_isDrained, false);
        }
        if (m_owesPrevious)
            request(Part::Previous);
        else
            request(m_options.tail == 0 && !m_splitter.hasPosition() ? Part::Position : Part::Current);
    });
}

// Position: the last line, only to know where "from now on" is. Previous: the end of a run that we missed.
void LogReader::request(Part part)
{
    const bool follows = part == Part::Current && m_options.follows;
    const QByteArray since = m_splitter.resume();
    const qint64 tail = part == Part::Position ? 1 : m_options.tail;
    const bool isPrevious = (m_options.previous && !m_hasJustCrashed) || part == Part::Previous;
    const bool isFirst = since.isEmpty();
    const qint64 seconds = m_options.sinceSeconds + m_sinceStart.elapsed() / 1000;
    HttpRequest request;
    request.target =
        ObjectRef::pod(m_cluster, m_container.namespaceName, m_container.pod)
            .target(u"log"_s,
                    {{"container", m_container.container.toUtf8()},
                     {"timestamps", "true"},
                     {"follow", follows ? "true" : ""},
                     {"previous", isPrevious ? "true" : ""},
                     {"insecureSkipTLSVerifyBackend", m_options.trustsAnyNode ? "true" : ""},
                     {"sinceTime", isFirst ? m_options.sinceTime : since},
                     {"sinceSeconds", isFirst && m_options.sinceSeconds > 0 ? QByteArray::number(seconds) : ""},
                     {"tailLines", isFirst && tail >= 0 ? QByteArray::number(tail) : ""}});
    if (follows) {
        request.patience = longestQuiet * 2;
        m_timer.start(longestQuiet);
    }
    m_part = part;
    m_sinceRequest.start();
    m_call = (new ApiCall(m_cluster, request, this))
                 ->streamTo([this](const QByteArray &piece) { read(piece); })
                 ->then([this, part](const Result<QByteArray> &end) { ended(part, end); });
}

void LogReader::read(const QByteArray &piece)
{
    if (m_part == Part::Current && m_isNewRun && !piece.isEmpty()) {
        deliver();
        m_marker = {};
        emit remarked(tr("The container restarted."));
    }
    if (m_timer.isActive())
        m_timer.start();
    m_splitter.feed(piece, m_lines);
    const bool isRestart = m_part == Part::Current && !piece.isEmpty() && std::exchange(m_isNewRun, false);
    if (m_splitter.takeGap() && !isRestart)
        emit remarked(tr("Lines may be missing here: the node replaced its log file while Podhatch was away."));
    if (m_part == Part::Position)
        m_lines = {};
    else
        setState({WatchState::Phase::Live, {}});
    if (m_lines.weight() > 512 << 10)
        deliver();
    else if (!m_batchTimer.isActive())
        m_batchTimer.start(15ms);
    if (m_unconsumed >= window && !m_isHeldBack) {
        m_isHeldBack = true;
        static_cast<ApiCall *>(m_call.get())->finish(Worker::cancelledError());
    }
}

void LogReader::ended(Part part, const Result<QByteArray> &end)
{
    m_call.clear();
    m_timer.stop();
    deliver();
    if (m_sinceRequest.hasExpired(3000))
        m_backoff.reset();
    if (!end && end.error().kind == Error::Kind::Cancelled && m_unconsumed > 0) {
        if (!m_isHeldBack)
            start();
    } else if (!end && (part != Part::Previous || end.error().isTransient())) {
        failed(end.error());
    } else if (part == Part::Position) {
        LogLines dropped;
        m_splitter.finish(dropped);
        m_options.tail = -1;
        m_options.follows ? request(Part::Current) : stop();
    } else if (part == Part::Previous || !m_options.follows) {
        m_owesPrevious = false;
        m_splitter.finish(m_lines);
        part == Part::Previous &&m_options.outlivesRestarts ? request(Part::Current) : stop();
    } else {
        afterOrderlyEnd();
    }
}

// Either the container has stopped, or something on the way has ended the request.
void LogReader::afterOrderlyEnd()
{
    inspect([this](const Pod::Container *container, bool isOver) {
        if (container && container->isRunning() && container->instance() == m_instance) {
            m_timer.start(m_backoff.next());
            return;
        }
        m_isDrained = !container || container->instance() == m_instance;
        if (m_isDrained)
            m_splitter.finish(m_lines);
        deliver();
        if (m_isDrained && (!container || isOver || !m_options.outlivesRestarts))
            stop();
        else
            m_timer.start(0);
    });
}

void LogReader::deliver()
{
    if (m_lines.entries.isEmpty())
        return;
    for (qsizetype index = 0; m_options.marksLines && index < m_lines.entries.size(); ++index)
        m_lines.entries[index].mark = m_marker.mark(m_lines.line(index), m_lines.entries[index].time);
    m_unconsumed += m_lines.weight();
    emit linesRead(std::exchange(m_lines, {}));
}

void LogReader::failed(const Error &error)
{
    delete m_recovery;
    m_recovery = awaitRecovery(m_cluster, error, this)->then([this](const Result<Done> &) {
        if (m_state.error && isAboutRoute(*m_state.error) && !m_call && !m_isHeldBack)
            start();
    });
    // The kubelet answers 400 for a container that waits to start.
    const bool isEarly = m_options.follows && m_options.outlivesRestarts && m_mayBeWaiting && error.status.code == 400;
    if (!error.isTransient() && !isEarly) {
        stop(error);
        return;
    }
    setState({WatchState::Phase::Retrying, error});
    m_timer.start(m_backoff.next());
}

void LogReader::stop(const std::optional<Error> &error)
{
    deliver();
    setState({WatchState::Phase::Stopped, error});
}

void LogReader::setState(const WatchState &state)
{
    if (std::exchange(m_state, state) != state)
        emit stateChanged(state);
}

} // namespace Podhatch
