#pragma once

#include "core/base/backoff.h"
#include "core/files/stagingjournal.h"

#include <condition_variable>
#include <mutex>

namespace Podhatch {

// A mount's way to its files, for any number of threads. It keeps a few sessions, each on a worker, so that a long
// transfer does not hold up a listing.
//
// When the link drops, all callers share one wait. Once that is over they fail promptly, and each tries the link again.
class MountLink : public std::enable_shared_from_this<MountLink>
{
public:
    enum class State { Up, Waiting, Down };
    using Report = std::function<void(State, const QString &cause)>; // From any thread. It must not call back.
    // A step that is repeated may have had its effect, or a part of it, the time before.
    using Step = std::function<Result<Done>(FileSession &, bool isRepeat)>;

    static constexpr std::chrono::seconds usualWait{30};

    MountLink(FileSystemPtr system, const QString &journalFolder, std::chrono::milliseconds wait, Report report);

    // Runs the step, and again whenever the link breaks under it. The wait begins anew each time that `progress` has
    // grown. If the files cannot be reached, for whatever reason, the error is of kind ConnectionLost.
    Result<Done> run(const Step &step, const std::function<qint64()> &progress = {});

    template<typename T>
    Result<T> ask(const std::function<Result<T>(FileSession &)> &question)
    {
        Result<T> answer = Worker::cancelledError();
        const Result<Done> done = run([&](FileSession &session, bool) {
            answer = question(session);
            return answer ? Result(Done()) : answer.error();
        });
        return done ? answer : done.error();
    }

    Result<Done> allowChange() const;
    bool isUp() const;
    bool isStopped() const { return m_isStopped; }

    StagingJournal &journal() { return m_journal; }
    void discardAbandoned();                 // What killed mounts have left goes before the next step. It blocks.
    void discard(const QByteArray &staging); // Removes it now, or else when the link is back.
    void hangUp();                           // The next step connects anew.
    void stop();                             // Every step fails from now on, also those under way.
    void cleanUp();                          // After stop(), a last try at what was to be discarded. It blocks.

private:
    using Clock = std::chrono::steady_clock;
    struct Task;
    struct Lane;
    struct Outage
    {
        QString cause;
        Clock::time_point end;
    };

    Result<Done> execute(Task &task);
    Result<Done> submit(Task &task, std::unique_lock<std::mutex> &lock);
    void startLane();
    void serve(Lane &lane);
    Task *nextTask(Lane &lane, const FileSession &session);
    Result<Done> tidy(FileSession &session);

    // These need the mutex.
    void close(Lane &lane);
    void dropLanes();
    void noteFailure(const QString &cause, bool isWorthWaiting);
    void noteSuccess();
    Error giveUp(const QString &cause);
    void enter(State state, const QString &cause);

    const FileSystemPtr m_system;
    const std::chrono::milliseconds m_wait;
    const Report m_report;
    StagingJournal m_journal;
    std::atomic<bool> m_isStopped = false;

    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    QList<std::shared_ptr<Lane>> m_lanes;
    State m_state = State::Up;
    std::optional<Outage> m_outage;
    Backoff m_backoff{std::chrono::seconds(3)};
    Clock::time_point m_lastFailure;
    Clock::time_point m_lastTry;
    Clock::time_point m_nextTry;
    QByteArrayList m_lostSessions;
    QByteArrayList m_discarded;

    std::mutex m_tidying; // No step may begin while a lost session can still be at work.
};

} // namespace Podhatch
