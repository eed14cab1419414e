#include "core/transfer/sync/syncwatch.h"

#include "core/cluster/cluster.h"
#include "core/cluster/recovery.h"

#include <QDateTime>

namespace Podhatch {

namespace {

CopyRequest forWatching(CopyRequest request)
{
    request.sync->approvedDeletions.reset();
    request.sync->watchedSince = QDateTime::currentSecsSinceEpoch();
    return request;
}

} // namespace

SyncWatch::SyncWatch(CopyRequest request, Consent consent, Records records, QObject *parent)
    : QObject(parent)
    , m_request(forWatching(std::move(request)))
    , m_holds{m_request.from->hold(), m_request.to->hold()}
    , m_consent(std::move(consent))
    , m_records(std::move(records))
    , m_folder(m_request.from, m_request.sources.first(), m_request.sync->excludes)
{
    connect(&m_folder, &FolderWatch::changed, this, &SyncWatch::noteChange);
    if (Cluster *cluster = m_request.to->cluster().get())
        connect(cluster, &Cluster::marksChanged, this, [this, cluster] { followMark(cluster->allowChange()); });
}

void SyncWatch::carryOn(const CopyResult &lastSync)
{
    m_isBusy = false;
    if (!lastSync.isWhole())
        m_folder.remindLater();
    // The next round replaces the one that may be reporting its end right now.
    QMetaObject::invokeMethod(this, &SyncWatch::startRoundIfDue, Qt::QueuedConnection);
}

void SyncWatch::stop()
{
    m_isStopping = true;
    if (m_round)
        m_round->cancel();
    else
        emit stopped();
}

void SyncWatch::noteChange()
{
    m_isDue = true;
    startRoundIfDue();
}

void SyncWatch::startRoundIfDue()
{
    if (!m_isDue || m_isBusy || m_hold || m_isStopping)
        return;
    m_isDue = false;
    m_isBusy = true;
    m_round.reset(); // It holds the lock of its record.
    // The source's clock may be behind this computer's.
    if (const std::optional<qint64> since = m_folder.newestAtFirstLook(); since && !m_request.from->isLocal())
        m_request.sync->watchedSince = std::min(m_request.sync->watchedSince, *since);
    m_round = std::make_unique<Transfer>(m_records(m_request), m_consent);
    m_round->enqueue();
    connect(m_round.get(), &Transfer::stateChanged, this, &SyncWatch::followRound);
    emit roundStarted(m_round.get());
    m_round->start();
}

void SyncWatch::followRound()
{
    if (m_round->state() < Transfer::State::Paused)
        return;
    if (m_isStopping) {
        emit stopped();
        return;
    }
    if (const std::optional<Error> &error = m_round->result().error) {
        for (const FileSystemPtr &end : {m_request.from, m_request.to})
            awaitRecovery(end->cluster(), *error, m_round.get())->then([this](const Result<Done> &) { noteChange(); });
    }
    emit roundEnded(m_round->result());
    carryOn(m_round->result());
}

void SyncWatch::followMark(const Result<Done> &allowed)
{
    const std::optional<Error> hold = allowed ? std::nullopt : std::optional(allowed.error());
    if (std::exchange(m_hold, hold) == hold)
        return;
    emit holdChanged();
    noteChange();
}

} // namespace Podhatch
