#pragma once

#include "core/transfer/transferrecord.h"

#include <array>

namespace Podhatch {

// One copy between any two file systems, running on a worker. Destroying it pauses it.
class Transfer : public QObject
{
    Q_OBJECT

public:
    // Queued -> Running <-> Asking. pause() and cancel() lead through Stopping to Paused and to Ended.
    // enqueue() leads from either of those back to Queued.
    enum class State { Queued, Running, Asking, Stopping, Paused, Ended };

    // Each start asks the guard again, with this consent.
    Transfer(TransferRecord::Ptr record, Consent consent, QObject *parent = nullptr);
    explicit Transfer(const CopyRequest &request, QObject *parent = nullptr); // Without consent, and not stored.
    ~Transfer() override;

    const CopyRequest &request() const { return m_record->request(); }
    const Consent &consent() const { return m_consent; }
    State state() const { return m_state; }
    const CopyProgress &progress() const { return m_progress; }
    const CopyQuestion &question() const { return m_question; } // While asking.
    const CopyResult &result() const { return m_result; }       // Once ended.

    // In place of the request's own, from the next start on.
    void setSpeedLimit(std::shared_ptr<SpeedLimit> limit) { m_speedLimit = std::move(limit); }
    const std::shared_ptr<SpeedLimit> &speedLimit() const { return m_speedLimit; }

    void enqueue();
    void start();
    void pause();
    void cancel(); // It ends once the partial files are gone.
    void answer(const CopyAnswer &answer, const Consent &toOverwrite = Consent::none());
    void forget(); // Drops the stored record, and with it the hope of removing its partial files.

signals:
    void stateChanged();
    void progressed();

private:
    struct Run;
    class Observer;

    void launch(const std::function<CopyResult(Run &, CopyObserver &)> &work);
    void finish(const CopyResult &result, bool isPaused);
    void setState(State state);
    void holdEnds();
    void store() const;

    const TransferRecord::Ptr m_record;
    const Consent m_consent;
    const std::shared_ptr<Mailbox> m_mailbox = std::make_shared<Mailbox>(this);
    std::shared_ptr<Run> m_run;
    std::shared_ptr<SpeedLimit> m_speedLimit;
    std::array<FileSystem::Hold, 2> m_holds;
    State m_state;
    CopyProgress m_progress;
    CopyQuestion m_question;
    CopyResult m_result;
};

} // namespace Podhatch
