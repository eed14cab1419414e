#include "core/workspace/transferqueue.h"

#include "core/workspace/workspace.h"

namespace Podhatch {

TransferQueue::TransferQueue(Workspace &workspace, QObject *parent)
    : QObject(parent)
    , m_workspace(workspace)
    , m_folder(TransferRecord::folderIn(workspace.settingsFolder()))
{
    if (workspace.kubeConfigs().isLoaded())
        restore();
    else
        connect(&workspace.kubeConfigs(), &KubeConfigStore::changed, this, &TransferQueue::restore,
                Qt::SingleShotConnection);
}

void TransferQueue::restore()
{
    using Found = std::pair<QList<TransferRecord::Stored>, QList<Error>>;
    runOnWorker<Found>(this, [folder = m_folder](Worker &) {
        Found found;
        found.first = TransferRecord::takeStored(folder, found.second);
        return found;
    })->then([this](const Result<Found> &found) {
        StoredPlaces places([this](const ContextId &id) { return m_workspace.cluster(id); });
        for (const TransferRecord::Stored &stored : found->first)
            adopt(std::make_shared<TransferRecord>(stored, places), Consent::standing());
        for (const Error &error : found->second)
            emit problem(error);
        schedule();
    });
}

Transfer *TransferQueue::add(const CopyRequest &request, const Consent &consent)
{
    Transfer *transfer = adopt(std::make_shared<TransferRecord>(request, m_folder, true), consent);
    transfer->enqueue();
    return transfer;
}

Transfer *TransferQueue::adopt(const TransferRecord::Ptr &record, const Consent &consent)
{
    auto *transfer = new Transfer(record, consent, this);
    m_transfers.append(transfer);
    connect(transfer, &Transfer::stateChanged, this, &TransferQueue::schedule, Qt::QueuedConnection);
    emit added(transfer);
    connect(transfer, &Transfer::stateChanged, this, [this, transfer] {
        if (transfer->state() == Transfer::State::Ended)
            emit ended(transfer);
    });
    return transfer;
}

void TransferQueue::remove(Transfer *transfer)
{
    if (!m_transfers.removeOne(transfer))
        return;
    transfer->forget();
    transfer->deleteLater();
}

int TransferQueue::unfinishedCount() const
{
    return int(std::ranges::count_if(
        m_transfers, [](const Transfer *transfer) { return transfer->state() <= Transfer::State::Asking; }));
}

// One that waits for an answer takes no place, up to a point: it still holds a thread and a connection.
void TransferQueue::schedule()
{
    const auto count = [this](Transfer::State state) {
        return std::ranges::count(m_transfers, state, &Transfer::state);
    };
    for (Transfer *transfer : QList(m_transfers)) {
        if (count(Transfer::State::Running) >= runningAtOnce || count(Transfer::State::Asking) >= runningAtOnce * 3)
            return;
        transfer->start();
    }
}

} // namespace Podhatch
