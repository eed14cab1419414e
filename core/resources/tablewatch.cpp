#include "core/resources/tablewatch.h"

#include "core/base/log.h"
#include "core/cluster/recovery.h"

#include <QDateTime>
#include <QElapsedTimer>

namespace Podhatch {

using namespace std::chrono_literals;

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
    qCDebug(Log::watch).noquote() << "Watching" << m_query.kind.resource << "from version" << m_version;
    constexpr qint64 versionLastsSeconds = 180;         // Servers keep five minutes of history.
    const auto age = std::make_shared<QElapsedTimer>(); // Since the server accepted it.
    m_call = openWatch(m_cluster,
                       {.version = m_version,
                        .request = [this](const QueryItems &parameters) { return m_query.tableRequest(parameters); },
                        .onAccepted =
                            [this, age] {
                                age->start();
                                setState({WatchState::Phase::Live, {}});
                            },
                        .onEvent = [this](const QByteArray &json) { return take(json); }},
                       this);
    m_call->then([this, age, began = QDateTime::currentDateTimeUtc()](const Result<QByteArray> &end) {
        const bool lasted = age->isValid() && age->hasExpired(5000) && m_state.phase == WatchState::Phase::Live;
        if (lasted)
            m_backoff.reset();
        // Proxies cut quiet connections, and that must not cost a list each time. Only the calendar shows a suspend.
        const bool isVersionFresh = lasted && began.secsTo(QDateTime::currentDateTimeUtc()) < versionLastsSeconds;
        if (!end)
            failed(end.error(), isVersionFresh && end.error().kind == Error::Kind::ConnectionLost);
        else if (lasted)
            watch();
        else
            retryLater();
    });
}

Result<Done> TableWatch::take(const QByteArray &json)
{
    const Result<Table> event = Table::fromEvent(json, m_added);
    if (!event)
        return event.error();
    if (!event->resourceVersion.isEmpty())
        m_version = event->resourceVersion;
    m_batch += event->rows;
    if (!m_batchTimer.isActive())
        m_batchTimer.start();
    return Done();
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
        failed(rows.error());
    });
}

void TableWatch::failed(const Error &error, bool resumes)
{
    qCInfo(Log::watch).noquote() << "The watch of" << m_query.kind.resource << "failed:" << Log::brief(error);
    // The server accepts a watch before it says that the version has expired, so old rows would pass for live ones.
    if (!resumes)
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
