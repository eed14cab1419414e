#pragma once

#include "core/transfer/sync/folderwatch.h"
#include "core/transfer/transfer.h"

namespace Podhatch {

// Repeats a sync whenever its source changes, one round at a time. A round that fails is tried again shortly.
// No round starts while the destination's context is marked read-only.
class SyncWatch : public QObject
{
    Q_OBJECT

public:
    // Gives the record for a round. Through it, a round takes up what the last one left.
    using Records = std::function<TransferRecord::Ptr(const CopyRequest &)>;

    // It notices changes from now on, and acts on them after carryOn().
    SyncWatch(CopyRequest request, Consent consent, Records records, QObject *parent = nullptr);

    const CopyRequest &request() const { return m_request; }
    const std::optional<Error> &hold() const { return m_hold; } // Why no round may start.

    void carryOn(const CopyResult &lastSync); // The owner makes the first sync itself, and then calls this.
    void stop();                              // Cancels the last round, which removes its partial files.

signals:
    void roundStarted(Podhatch::Transfer *round); // The receiver answers its questions.
    void roundEnded(const Podhatch::CopyResult &result);
    void holdChanged();
    void stopped();

private:
    void noteChange();
    void startRoundIfDue();
    void followRound();
    void followMark(const Result<Done> &allowed);

    CopyRequest m_request;
    const std::array<FileSystem::Hold, 2> m_holds;
    const Consent m_consent;
    const Records m_records;
    FolderWatch m_folder;
    std::unique_ptr<Transfer> m_round;
    std::optional<Error> m_hold;
    bool m_isBusy = true;
    bool m_isDue = false;
    bool m_isStopping = false;
};

} // namespace Podhatch
