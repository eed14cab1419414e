#include "core/mount/mountlink.h"

#include "core/base/tr.h"
#include "core/cluster/cluster.h"

#include <QTimer>

using namespace std::chrono_literals;

namespace Podhatch {

namespace {

constexpr qsizetype mostLanes = 8;
constexpr int damagedTries = 3;
constexpr auto beforeAnotherLane = 250ms;
constexpr auto idleLaneLife = 60s;
constexpr auto outageMemory = 60s; // One that nobody has met for so long may well be over.
constexpr auto lateTry = 5s;       // How long callers wait for one try, once the wait itself is over.

bool isLinkFailure(const Error &error)
{
    return error.isTransient() || error.kind == Error::Kind::NotRunning;
}

// A pod tells of a container that has stopped some seconds after its runtime has begun to refuse it.
bool mayConnectLater(const Error &error)
{
    using Kind = Error::Kind;
    return isLinkFailure(error)
        || QList{Kind::Rejected, Kind::MissingTool, Kind::Upgrade, Kind::Stalled}.contains(error.kind);
}

} // namespace

struct MountLink::Task
{
    std::function<void(FileSession &)> work;
    bool isOver = false;
};

struct MountLink::Lane
{
    const std::shared_ptr<Worker> worker = std::make_shared<Worker>();
    bool isConnected = false;
    bool isWanted = true;
    Task *task = nullptr;
};

MountLink::MountLink(FileSystemPtr system, const QString &journalFolder, std::chrono::milliseconds wait, Report report)
    : m_system(std::move(system))
    , m_wait(wait)
    , m_report(std::move(report))
    , m_journal(journalFolder, m_system)
{
}

Result<Done> MountLink::run(const Step &step, const std::function<qint64()> &progress)
{
    std::optional<Clock::time_point> end; // Other steps may get through while this one never does.
    qint64 reached = 0;
    int damages = 0;
    bool isRepeat = false;
    while (true) {
        Result<Done> done = Worker::cancelledError();
        Task task{[&](FileSession &session) {
            done = tidy(session);
            if (done)
                done = step(session, std::exchange(isRepeat, true));
        }};
        if (Result<Done> executed = execute(task); !executed)
            return executed;
        if (!done && done.error().kind == Error::Kind::Damaged && ++damages < damagedTries)
            continue;

        const std::scoped_lock lock(m_mutex);
        if (m_isStopped)
            return done;
        if (done || !isLinkFailure(done.error())) {
            noteSuccess();
            return done;
        }
        if (progress && progress() > reached) {
            reached = progress();
            end.reset();
            m_outage.reset();
        }
        dropLanes();
        noteFailure(done.error().message, true);
        if (end && Clock::now() >= *end)
            return giveUp(done.error().message);
        end = end.value_or(Clock::now() + m_wait);
    }
}

// The task refers to the caller's stack, so once a lane has it, only that lane ends the wait.
Result<Done> MountLink::execute(Task &task)
{
    std::unique_lock lock(m_mutex);
    Result<Done> submitted = submit(task, lock);
    if (submitted)
        m_changed.wait(lock, [&task] { return task.isOver; });
    return submitted;
}

Result<Done> MountLink::submit(Task &task, std::unique_lock<std::mutex> &lock)
{
    const Clock::time_point asked = Clock::now();
    if (asked - m_lastFailure > outageMemory)
        m_outage.reset();
    for (Clock::time_point lastBusy = asked; !m_isStopped; m_changed.wait_for(lock, 50ms)) {
        bool isConnecting = false;
        bool isBusy = false;
        for (const std::shared_ptr<Lane> &lane : std::as_const(m_lanes)) {
            if (lane->isConnected && lane->isWanted && !lane->task) {
                lane->task = &task;
                lane->worker->wake();
                return Done();
            }
            isConnecting |= !lane->isConnected;
            isBusy |= lane->task != nullptr && lane->isWanted;
        }

        const Clock::time_point now = Clock::now();
        if (isBusy)
            lastBusy = now;
        // A login may wait for the user for ever.
        if (!m_outage && now - lastBusy >= std::max<std::chrono::milliseconds>(m_wait, usualWait))
            noteFailure(Tr::tr("No connection to %1 has come about.").arg(m_system->title()), false);
        if (!isBusy && m_outage && now >= m_outage->end
            && (isConnecting ? now - m_lastTry >= lateTry : now < m_nextTry || m_lastFailure >= asked))
            return giveUp(m_outage->cause);
        if (!isConnecting && m_lanes.size() < mostLanes && now >= m_nextTry
            && (!isBusy || now - asked >= beforeAnotherLane))
            startLane();
    }
    return Worker::cancelledError();
}

void MountLink::startLane()
{
    const auto lane = std::make_shared<Lane>();
    m_lanes.append(lane);
    m_lastTry = Clock::now();
    Worker::start(lane->worker, [self = shared_from_this(), lane] { self->serve(*lane); });
}

void MountLink::serve(Lane &lane)
{
    const Result<std::unique_ptr<FileSession>> opened = m_system->open(*lane.worker, FileSystem::Check::Checksum, {});
    if (!opened) {
        const std::scoped_lock lock(m_mutex);
        if (!m_isStopped)
            noteFailure(opened.error().text(), mayConnectLater(opened.error()));
        close(lane);
        return;
    }
    FileSession &session = **opened;
    while (Task *task = nextTask(lane, session)) {
        task->work(session);
        const std::scoped_lock lock(m_mutex);
        lane.task = nullptr;
        task->isOver = true;
        m_changed.notify_all();
        if (!session.isUsable()) {
            m_lostSessions.append(session.name());
            close(lane);
            return;
        }
    }
}

// Null once the lane is closed.
MountLink::Task *MountLink::nextTask(Lane &lane, const FileSession &session)
{
    QTimer idle;
    idle.setSingleShot(true);
    idle.start(idleLaneLife);
    Task *task = nullptr;
    bool isClosed = false;
    const auto hasNews = [&] {
        const std::scoped_lock lock(m_mutex);
        if (!std::exchange(lane.isConnected, true)) {
            if (m_state == State::Down)
                noteSuccess();
            m_changed.notify_all();
        }
        task = lane.task;
        isClosed = !task && (m_isStopped || !lane.isWanted || !idle.isActive() || !session.isUsable());
        if (isClosed)
            close(lane);
        return task || isClosed;
    };
    // After a cancel, a task that was already handed over fails at once.
    if (!lane.worker->waitUntil(hasNews))
        hasNews();
    return task;
}

Result<Done> MountLink::tidy(FileSession &session)
{
    const std::scoped_lock tidying(m_tidying);
    std::unique_lock lock(m_mutex);
    const QByteArrayList lost = m_lostSessions;
    const QByteArrayList discarded = allowChange() ? m_discarded : QByteArrayList();
    lock.unlock();

    for (const QByteArray &name : lost) {
        if (Result<Done> retired = name.isEmpty() ? Done() : session.retire(name); !retired && !session.isUsable())
            return retired;
    }
    if (Result<Done> removed = discarded.isEmpty() ? Done() : allOf(session.remove(discarded)))
        m_journal.forget(discarded);
    else if (!session.isUsable())
        return removed;
    lock.lock();
    m_lostSessions.remove(0, lost.size());
    m_discarded.remove(0, discarded.size());
    return Done();
}

void MountLink::close(Lane &lane)
{
    m_lanes.removeIf([&lane](const std::shared_ptr<Lane> &each) { return each.get() == &lane; });
    m_changed.notify_all();
}

// What has cut one session has most likely cut the others, and each would take a while to find that out.
void MountLink::dropLanes()
{
    for (const std::shared_ptr<Lane> &lane : std::as_const(m_lanes)) {
        lane->isWanted = !lane->isConnected;
        lane->worker->wake();
    }
}

void MountLink::noteFailure(const QString &cause, bool isWorthWaiting)
{
    const Clock::time_point now = Clock::now();
    const bool isNew = !m_outage;
    const Clock::time_point end = isNew ? now + m_wait : m_outage->end;
    m_outage = Outage{cause, isWorthWaiting ? end : now};
    m_lastFailure = now;
    if (isNew)
        m_backoff.reset();
    if (now >= m_outage->end) {
        m_nextTry = now + 1s;
        return;
    }
    m_nextTry = isNew ? now : now + m_backoff.next();
    enter(State::Waiting, cause);
}

void MountLink::noteSuccess()
{
    m_outage.reset();
    m_nextTry = {};
    enter(State::Up, {});
}

Error MountLink::giveUp(const QString &cause)
{
    enter(State::Down, cause);
    return {Error::Kind::ConnectionLost, cause};
}

void MountLink::enter(State state, const QString &cause)
{
    if (std::exchange(m_state, state) != state)
        m_report(state, cause);
}

Result<Done> MountLink::allowChange() const
{
    const ClusterPtr cluster = m_system->cluster();
    const Result<Done> allowed = cluster ? cluster->allowChange() : Done();
    return allowed ? m_system->allowChange() : allowed;
}

bool MountLink::isUp() const
{
    const std::scoped_lock lock(m_mutex);
    return m_state == State::Up;
}

void MountLink::discardAbandoned()
{
    const QByteArrayList abandoned = m_journal.takeOverAbandoned();
    const std::scoped_lock lock(m_mutex);
    m_discarded += abandoned;
}

void MountLink::discard(const QByteArray &staging)
{
    std::unique_lock lock(m_mutex);
    m_discarded.append(staging);
    lock.unlock();
    if (isUp())
        (void)run([](FileSession &, bool) { return Done(); });
}

void MountLink::hangUp()
{
    const std::scoped_lock lock(m_mutex);
    dropLanes();
    m_nextTry = {};
}

void MountLink::stop()
{
    const std::scoped_lock lock(m_mutex);
    m_isStopped = true;
    for (const std::shared_ptr<Lane> &lane : std::as_const(m_lanes))
        lane->worker->cancel();
    m_changed.notify_all();
}

void MountLink::cleanUp()
{
    std::unique_lock lock(m_mutex);
    const QByteArrayList discarded = m_discarded;
    const QByteArray lost = m_lostSessions.value(m_lostSessions.size() - 1);
    lock.unlock();
    if (!discarded.isEmpty() && allowChange() && m_system->cleanUp(discarded, lost))
        m_journal.forget(discarded);
}

} // namespace Podhatch
