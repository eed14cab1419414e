#pragma once

#include "core/transfer/transfer.h"

namespace Podhatch {

class Workspace;

// The window's transfers. It runs a few at a time, and stores them so that they survive a restart.
class TransferQueue : public QObject
{
    Q_OBJECT

public:
    static constexpr int runningAtOnce = 3;

    // Takes up the stored transfers as soon as the workspace has its kubeconfigs.
    explicit TransferQueue(Workspace &workspace, QObject *parent = nullptr);

    Transfer *add(const CopyRequest &request, const Consent &consent = Consent::none());
    void remove(Transfer *transfer); // One that has ended.
    const QList<Transfer *> &transfers() const { return m_transfers; }
    int unfinishedCount() const; // Queued, running or asking.
    const std::shared_ptr<SpeedLimit> &speedLimit() const
    {
        return m_speedLimit;
    } // For all of a window's copies together.

signals:
    void added(Podhatch::Transfer *transfer);
    void ended(Podhatch::Transfer *transfer);
    void problem(const Podhatch::Error &error);

private:
    void restore();
    Transfer *adopt(const TransferRecord::Ptr &record, const Consent &consent);
    void schedule();

    Workspace &m_workspace;
    QString m_folder;
    QList<Transfer *> m_transfers;
    const std::shared_ptr<SpeedLimit> m_speedLimit = std::make_shared<SpeedLimit>();
};

} // namespace Podhatch
