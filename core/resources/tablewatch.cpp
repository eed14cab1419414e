#include "core/resources/tablewatch.h"

#include "core/base/log.h"
#include "core/cluster/apicall.h"
#include "core/cluster/recovery.h"

#include <QElapsedTimer>
#include <QRandomGenerator>

namespace Podhatch {

using namespace std::chrono_literals;

namespace {

constexpr qsizetype maximumEvent = qsizetype(32) << 20;

} // namespace

TableWatch::TableWatch(ClusterPtr cluster, ResourceQuery query)
    : m_cluster(std::move(cluster))
    , m_query(std::move(query))
{
    m_batchTimer.setSingleShot(true);
    m_batchTimer.setInterval(40ms);
    m_batchTimer.callOnTimeout(this, &TableWatch::flush);
    m_retryTimer.setSingleShot(true);
    m_retryTimer.callOnTimeout(this, [this] { m_version.isEmpty() ? list() : watch(); });
    connect(m_cluster.get(), &Cluster::reconnectWanted, this, &TableWatch::start);
}

void TableWatch::start()
{
    delete m_call;
    m_retryTimer.stop();
    m_backoff.reset();
    setState({});
    list();
}

void TableWatch::list()
{
    // The list says all that rows of unknown descent would.
    if (m_query.ancestor) {
        delete m_sifting;
        m_batch.clear();
        m_lineage = {m_cluster, m_query};
    }
    flush();
    m_version.clear();
    qCInfo(Log::watch).noquote() << "Listing" << m_query.kind.resource << "to watch them";
    emit listStarted();
    m_call = listPages(
        m_cluster, m_query, [this](const Table &page) { emit rowsChanged(page.columns, page.rows); }, this);
    m_call->then([this](const Result<QByteArray> &version) {
        if (!version) {
            failed(version.error());
            return;
        }
        m_version = *version;
        delete m_recovery;
        emit listFinished();
        if (m_state.phase == WatchState::Phase::Loading)
            setState({WatchState::Phase::Live, {}});
        watch();
    });
}

void TableWatch::watch()
{
    // The server ends each watch within a minute, so longer silence means that the connection is dead.
    const int seconds = QRandomGenerator::global()->bounded(35, 50);
    HttpRequest request = m_query.tableRequest({{"watch", "true"},
                                                {"resourceVersion", m_version},
                                                {"allowWatchBookmarks", "true"},
                                                {"timeoutSeconds", QByteArray::number(seconds)}});
    request.patience = std::chrono::seconds(seconds + 10);
    qCDebug(Log::watch).noquote() << "Watching" << m_query.kind.resource << "from version" << m_version;
    QElapsedTimer age;
    age.start();
    m_partialLine.clear();
    m_call = (new ApiCall(m_cluster, request, this))->streamTo([this](const QByteArray &piece) { read(piece); });
    m_call->then([this, age](const Result<QByteArray> &end) {
        const bool lasted = age.hasExpired(5000) && m_state.phase == WatchState::Phase::Live;
        if (lasted)
            m_backoff.reset();
        if (!end)
            failed(end.error());
        else if (lasted)
            watch();
        else
            retryLater();
    });
}

void TableWatch::read(const QByteArray &piece)
{
    setState({WatchState::Phase::Live, {}});
    qsizetype start = 0;
    for (qsizetype end = 0; (end = piece.indexOf('\n', start)) >= 0; start = end + 1) {
        const QByteArray line = std::exchange(m_partialLine, {}) + piece.sliced(start, end - start);
        if (line.trimmed().isEmpty())
            continue;
        const Result<Table> event = Table::fromEvent(line, m_added);
        if (!event || m_call->isFinished()) {
            if (!event)
                m_call->finish(event.error());
            return;
        }
        if (!event->resourceVersion.isEmpty())
            m_version = event->resourceVersion;
        m_batch += event->rows;
        if (!m_batchTimer.isActive())
            m_batchTimer.start();
    }
    m_partialLine += piece.sliced(start);
    if (m_partialLine.size() > maximumEvent)
        m_call->finish(Error(Error::Kind::Rejected,
                             tr("A watch event is larger than the limit of %1 MiB.").arg(maximumEvent >> 20)));
}

void TableWatch::flush()
{
    if (m_batch.isEmpty() || m_sifting)
        return;
    if (!m_query.ancestor) {
        emit rowsChanged({}, std::exchange(m_batch, {}));
        return;
    }
    m_sifting = m_lineage.sift(std::exchange(m_batch, {}), this)->then([this](const Result<QList<TableRow>> &rows) {
        m_sifting.clear();
        if (rows) {
            emit rowsChanged({}, *rows);
            flush();
            return;
        }
        delete m_call;
        m_version.clear();
        failed(rows.error());
    });
}

void TableWatch::failed(const Error &error)
{
    qCInfo(Log::watch).noquote() << "The watch of" << m_query.kind.resource << "failed:" << Log::brief(error);
    // After a restore from backup the server answers 504 to a version that it has not reached.
    if (error.kind == Error::Kind::Expired || error.kind == Error::Kind::Server)
        m_version.clear();
    if (error.kind != Error::Kind::Expired)
        setState({error.isTransient() ? WatchState::Phase::Retrying : WatchState::Phase::Stopped, error});
    if (error.isTransient())
        retryLater();
    retryOnRecovery(error);
}

void TableWatch::retryOnRecovery(const Error &error)
{
    delete m_recovery;
    m_recovery = awaitRecovery(m_cluster, error, this)->then([this](const Result<Done> &) {
        if (m_state.phase == WatchState::Phase::Stopped) {
            start();
            return;
        }
        // A list under way may be the very request that got through.
        const bool isListing = m_version.isEmpty() && !m_retryTimer.isActive();
        if (!m_state.error || isListing)
            return;
        delete m_call;
        m_retryTimer.start(0);
    });
}

void TableWatch::retryLater()
{
    m_retryTimer.start(m_backoff.next());
    qCInfo(Log::watch).noquote() << "The watch of" << m_query.kind.resource << "starts again in"
                                 << m_retryTimer.interval() << "ms";
}

void TableWatch::setState(const WatchState &state)
{
    if (std::exchange(m_state, state) != state)
        emit stateChanged(state);
}

} // namespace Podhatch
