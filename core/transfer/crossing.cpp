#include "core/transfer/crossing.h"

#include "core/base/log.h"
#include "core/base/tr.h"
#include "core/cluster/recovery.h"

#include <QThread>
#include <QTimer>

namespace Podhatch {

namespace {

constexpr qint64 largestBatch = qint64(6) << 20;
constexpr qint64 firstBatch = qint64(1) << 20;
constexpr qint64 smallestBatch = qint64(8) << 10;
constexpr qint64 checkedAtOnce = qint64(256) << 20;
constexpr int damagesInARow = 3;
constexpr int stallsInARow = 2; // The first may be a connection that has died unnoticed.

// The kubelet waits up to five minutes before it starts a container again.
constexpr std::chrono::seconds betweenLooksAtStopped{2};
constexpr std::chrono::minutes longestRestart{6};

} // namespace

Crossing::Crossing(const CopyRequest &request, CopyMemory &memory, CopyObserver &observer, const Worker &worker)
    : m_fromHold(request.from->hold())
    , m_toHold(request.to->hold())
    , m_request(request)
    , m_memory(memory)
    , m_observer(observer)
    , m_worker(worker)
    , m_from{request.from, memory.fromInstance}
    , m_to{request.to, memory.toInstance}
    , m_batchCost(firstBatch)
    , m_deltaJudge(request.deltaTrial)
{
}

Result<Done> Crossing::connect()
{
    for (End *end : {&m_from, &m_to}) {
        if (end->session && end->session->isUsable())
            continue;
        m_mustCheckGuarded |= end == &m_to;
        if (Result<Done> opened = open(*end); !opened)
            return opened;
    }
    m_hasConnected = true;
    m_isInOutage = m_hasHurried = false;
    if (Result<Done> intact = m_mustCheckGuarded ? checkGuarded() : Done(); !intact)
        return intact;
    m_mustCheckGuarded = false;
    return Done();
}

// A container that restarts loses all but its volumes, so also what this copy has already put in place.
Result<Done> Crossing::checkGuarded()
{
    const auto folders = to().statAll(m_guarded, FileSession::Links::Keep);
    if (!folders)
        return folders.error();
    for (const Result<FileEntry> &staging : *folders) {
        if (!staging && staging.error().kind == Error::Kind::NotFound)
            return Error(Error::Kind::Changed,
                         Tr::tr("The partial files in %1 are gone; the container may have restarted.")
                             .arg(m_to.system->title()));
        if (!staging)
            return staging.error();
    }
    return Done();
}

Result<Done> Crossing::open(End &end)
{
    if (const std::unique_ptr<FileSession> lost = std::move(end.session))
        end.lostSession = lost->name();

    // Both questions are on their way at once.
    QObject scope;
    std::optional<Result<QString>> instance;
    end.system->instance(&scope)->then([&instance](const Result<QString> &answer) { instance = answer; });
    Result<std::unique_ptr<FileSession>> session =
        end.system->open(m_worker, m_request.check, [this](const QString &silence) {
            reportSetback(silence.isEmpty() ? m_progress.phase : CopyProgress::Phase::Waiting, silence);
        });
    if (!session) {
        // A pod tells of a container that has stopped some seconds after its runtime has begun to refuse it.
        Error error = session.error();
        const bool hasWorked = !end.lostSession.isEmpty();
        if (hasWorked
            && QList{Error::Kind::Rejected, Error::Kind::MissingTool, Error::Kind::Upgrade}.contains(error.kind))
            error.kind = Error::Kind::ConnectionLost;
        return error;
    }
    if (!m_worker.waitUntil([&instance] { return instance.has_value(); }))
        return Worker::cancelledError();
    Result<Done> ready = *instance ? checkInstance(end, **instance) : instance->error();
    if (ready && !end.lostSession.isEmpty())
        ready = (*session)->retire(end.lostSession);
    if (!ready)
        return ready;
    end.lostSession.clear();
    end.session = std::move(*session);
    end.checksums = end.session->checksumKinds();
    return Done();
}

Result<Done> Crossing::checkInstance(End &end, const QString &instance)
{
    if (instance.isEmpty() || instance == end.instance)
        return Done();
    const bool isReplaced = !end.instance.isEmpty();
    const QString news = Tr::tr("The pod of %1 has been replaced by another of the same name since this copy began.")
                             .arg(end.system->title());
    if (isReplaced) {
        const Result<CopyAnswer> answer = m_observer.ask({CopyQuestion::Kind::PodReplaced, news});
        if (!answer)
            return answer.error();
        if (answer->choice != Conflict::Replace)
            return Error(Error::Kind::Rejected, news);
    }
    end.instance = instance;
    if (!isReplaced)
        return Done();
    m_observer.remember(m_memory);
    return Error(Error::Kind::Changed, news);
}

Result<Done> Crossing::waitToRetry(const Error &error)
{
    if (error.kind == Error::Kind::Damaged)
        return ++m_damages < damagesInARow ? Result(Done()) : error;
    if (error.kind == Error::Kind::Stalled && m_hasConnected && ++m_stalls < stallsInARow) {
        noteInterruption();
        return Done();
    }
    if (error.kind == Error::Kind::NotRunning)
        return waitForContainer(error);
    // A route that has never worked is reported at once.
    if (!error.isTransient() || (!m_hasConnected && error.kind != Error::Kind::ConnectionLost))
        return error;
    qCInfo(Log::transfer).noquote() << "The copy was interrupted:" << Log::brief(error);
    noteInterruption();
    if (++m_failures >= m_request.tries) {
        Error last = error;
        last.message = Tr::tr("%1 tries in a row made no progress. %2").arg(QString::number(m_failures), error.message);
        return last;
    }

    return waitToReconnect(error);
}

// A success of something else on the route ends the wait, once in each outage. That try is an extra one.
Result<Done> Crossing::waitToReconnect(const Error &error)
{
    reportSetback(CopyProgress::Phase::Reconnecting, error.message);
    QTimer timer;
    timer.setSingleShot(true);
    timer.start(std::chrono::milliseconds(m_failures == 1 ? 0 : 125 << std::min(m_failures, 7)));
    const auto hurry = [this, &timer](const Result<Done> &) {
        if (timer.remainingTime() < 1000 || std::exchange(m_hasHurried, true))
            return;
        --m_failures;
        timer.stop();
    };
    for (const End *end : {&m_from, &m_to})
        awaitRecovery(end->system->cluster(), error, &timer)->then(hurry);
    return m_worker.waitUntil([&timer] { return !timer.isActive(); }) ? Result(Done()) : Worker::cancelledError();
}

void Crossing::noteInterruption()
{
    ++m_interruptions;
    if (!std::exchange(m_isInOutage, true))
        ++m_outages;
}

Result<Done> Crossing::waitForContainer(const Error &error)
{
    if (!m_hasConnected)
        return error;
    if (++m_looksAtStopped > longestRestart / betweenLooksAtStopped) {
        Error last(error.kind, Tr::tr("%1 It has not come back in %2 minutes.")
                                   .arg(error.message, QString::number(longestRestart.count())));
        last.status = error.status;
        return last;
    }
    return pause(betweenLooksAtStopped, CopyProgress::Phase::Waiting,
                 Tr::tr("%1 The copy goes on when it is back.").arg(error.message));
}

Result<Done> Crossing::pause(std::chrono::milliseconds time, CopyProgress::Phase phase, const QString &setback)
{
    reportSetback(phase, setback);
    QTimer timer;
    timer.setSingleShot(true);
    timer.start(time);
    return m_worker.waitUntil([&timer] { return !timer.isActive(); }) ? Result(Done()) : Worker::cancelledError();
}

// The next report of progress ends it.
void Crossing::reportSetback(CopyProgress::Phase phase, const QString &setback)
{
    CopyProgress held = m_progress;
    held.phase = phase;
    held.setback = setback;
    m_observer.progressed(held);
}

Result<QList<Result<FileEntry>>> Crossing::lookAt(Side side, const QByteArrayList &paths)
{
    return collect(paths, costOfPath, [&](const QByteArrayList &some) {
        return (side == Side::From ? from() : to()).statAll(some, FileSession::Links::Keep);
    });
}

Result<Done> Crossing::inBatches(qsizetype count, const std::function<qint64(qsizetype)> &costOf,
                                 const std::function<Result<Done>(qsizetype, qsizetype)> &step, bool keepsToLimit)
{
    for (qsizetype first = 0, size = 0; first < count; first += size) {
        Result<Done> done = attempt([&] {
            const qint64 most = keepsToLimit ? std::min(m_batchCost, allowedAtOnce()) : m_batchCost;
            qint64 cost = costOf(first);
            for (size = 1; first + size < count && cost + costOf(first + size) <= most; ++size)
                cost += costOf(first + size);
            Result<Done> stepped = step(first, size);
            if (!stepped)
                m_batchCost = std::max(std::min(m_batchCost, cost) / 4, smallestBatch);
            else if (cost * 2 > m_batchCost)
                m_batchCost = std::min(m_batchCost + m_batchCost / (m_interruptions > 0 ? 8 : 1), largestBatch);
            return stepped;
        });
        if (!done)
            return done;
    }
    return Done();
}

Checksum::Kind Crossing::sharedChecksum() const
{
    // A container's order counts, since it has the less time to spare.
    const End &leading = m_from.system->isLocal() ? m_to : m_from;
    const End &other = m_from.system->isLocal() ? m_from : m_to;
    const auto shared = std::ranges::find_first_of(leading.checksums, other.checksums);
    return shared == leading.checksums.end() ? Checksum::Kind::None : *shared;
}

// A copy is as well checked as its least checked crossing of the network.
QStringList Crossing::checkNames() const
{
    QStringList names;
    for (const End *end : {&m_from, &m_to}) {
        if (!end->system->isLocal())
            names.append(Checksum::name(end->checksums.value(0)));
    }
    names.removeDuplicates();
    return names.contains(QString()) ? QStringList() : names;
}

Result<bool> Crossing::haveSameStart(const QByteArray &source, const QByteArray &copy, qint64 size)
{
    Result<bool> same = sharedChecksum() != Checksum::Kind::None;
    for (qint64 at = 0; at < size && same && *same; at += checkedAtOnce) {
        same = attempt([&]() -> Result<bool> {
            const Checksum::Kind kind = sharedChecksum();
            if (kind == Checksum::Kind::None)
                return false;
            report(CopyProgress::Phase::Verifying);
            const qint64 length = std::min(checkedAtOnce, size - at);
            const auto sums =
                atBothEnds<QByteArray>([&](FileSession &end) { return end.checksum(kind, source, at, length); },
                                       [&](FileSession &end) { return end.checksum(kind, copy, at, length); });
            if (!sums)
                return sums.error().concernsOnePath() ? Result(false) : sums.error();
            return sums->first == sums->second;
        });
    }
    return same;
}

Result<QList<bool>> Crossing::areSame(const QList<Twins> &files)
{
    QList<bool> same(files.size(), false);
    // Reading a file puts nothing on the link, but it takes time in which the link can break.
    const auto costOf = [&files](qsizetype index) { return 256 + files[index].size / 32; };
    const Result<Done> done = inBatches(files.size(), costOf, [&](qsizetype first, qsizetype size) -> Result<Done> {
        const Checksum::Kind kind = sharedChecksum();
        if (kind == Checksum::Kind::None)
            return Done();
        QByteArrayList sources;
        QByteArrayList copies;
        for (const Twins &twins : files.mid(first, size)) {
            sources.append(twins.source);
            copies.append(twins.copy);
        }
        const auto sums = atBothEnds<QByteArrayList>([&](FileSession &end) { return end.checksumAll(kind, sources); },
                                                     [&](FileSession &end) { return end.checksumAll(kind, copies); });
        if (!sums)
            return sums.error();
        for (qsizetype i = 0; i < size; ++i)
            same[first + i] = !sums->first.at(i).isEmpty() && sums->first.at(i) == sums->second.at(i);
        return Done();
    });
    if (!done)
        return done.error();
    return same;
}

qint64 Crossing::allowedAtOnce() const
{
    const qint64 inASecond = m_request.speedLimit ? m_request.speedLimit->bytesPerSecond() : 0;
    return inASecond > 0 ? inASecond : std::numeric_limits<qint64>::max();
}

// It may be called from within a session's call, so it must not run this thread's events.
Result<Done> Crossing::pace(qint64 bytes)
{
    if (bytes > 0 && isLimited()) {
        const qint64 place = m_request.speedLimit->book(bytes);
        while (!m_request.speedLimit->isDue(place) && !m_worker.isCancelled())
            QThread::msleep(10);
    }
    return m_worker.isCancelled() ? Worker::cancelledError() : Result(Done());
}

void Crossing::report(CopyProgress::Phase phase)
{
    m_progress.phase = phase;
    m_observer.progressed(m_progress);
}

Result<Done> Crossing::cleanUp(const QByteArrayList &folders)
{
    if (m_to.session && m_to.session->isUsable() && !m_worker.isCancelled() && allOf(to().remove(folders)))
        return Done();
    if (const std::unique_ptr<FileSession> lost = std::move(m_to.session))
        m_to.lostSession = lost->name();
    m_from.session.reset();
    return m_to.system->cleanUp(folders, m_to.lostSession);
}

} // namespace Podhatch
