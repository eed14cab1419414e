#include "core/filetools/filetail.h"

#include "core/filetools/errand.h"
#include "core/filetools/tailreader.h"

using namespace std::chrono_literals;

namespace Podhatch {

namespace {

struct TailNews
{
    QList<TailLine> lines;
    std::optional<Error> problem; // With the file, while the connection is well.
    std::shared_ptr<std::atomic<bool>> isTaken;
};

bool restFor(const Worker &worker, std::chrono::milliseconds time)
{
    QTimer timer;
    timer.setSingleShot(true);
    timer.start(time);
    return worker.waitUntil([&timer] { return !timer.isActive(); });
}

// Each look starts a program in the container, so a quiet file gets fewer.
Error followFile(FileSession &session, TailReader &reader, const Worker &worker, const Teller<TailNews> &tell)
{
    constexpr int quietLooks = 8;
    for (int quiet = 0; !worker.isCancelled();) {
        const Result<bool> hasMore = reader.poll(session);
        const bool isAboutFile =
            !hasMore && (hasMore.error().concernsOnePath() || hasMore.error().kind == Error::Kind::Changed);
        if (!hasMore && (!isAboutFile || !session.isUsable()))
            return hasMore.error();
        if (quiet == quietLooks)
            reader.lines().showUnfinished();

        const TailNews news{reader.lines().take(), hasMore ? std::nullopt : std::optional(hasMore.error()),
                            std::make_shared<std::atomic<bool>>(false)};
        const bool isBusy = !news.lines.isEmpty() || (hasMore && *hasMore);
        quiet = isBusy ? 0 : std::min(quiet + 1, quietLooks);
        tell(news);
        if (!hasMore || !*hasMore)
            restFor(worker, quiet < quietLooks ? 250ms : 1000ms);
        for (bool goesOn = true; goesOn && !*news.isTaken;)
            goesOn = restFor(worker, 5ms);
    }
    return Worker::cancelledError();
}

} // namespace

FileTail::FileTail(LogDocument &document, FileSystemPtr system, const QByteArray &path, qint64 backlog, QObject *parent)
    : QObject(parent)
    , m_document(document)
    , m_system(std::move(system))
    , m_reader(std::make_shared<TailReader>(path, backlog))
{
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &FileTail::retry);
    retry();
}

void FileTail::retry()
{
    if (m_reading)
        return;
    m_timer.stop();
    m_hold = m_system->hold();
    const auto take = [this](const TailNews &news) {
        for (const TailLine &line : news.lines)
            m_document.append(0, line.time, line.text, line.isRemark, line.mark);
        *news.isTaken = true;
        m_hasWorked = true;
        m_backoff.reset();
        if (!news.lines.isEmpty())
            m_document.appended();
        setState({news.problem ? WatchState::Phase::Retrying : WatchState::Phase::Live, news.problem});
    };
    // A checksum of a file that keeps changing would prove nothing.
    const auto work = [system = m_system, reader = m_reader](Worker &worker, const Teller<TailNews> &tell) {
        const Result<std::unique_ptr<FileSession>> session = system->open(worker, FileSystem::Check::SizeOnly, {});
        return Result<Done>(session ? followFile(**session, *reader, worker, tell) : session.error());
    };
    m_reading = runTelling<Done, TailNews>(this, take, work)->then([this](const Result<Done> &end) {
        m_reading.clear();
        fail(end.error());
    });
}

// A container that is being restarted or replaced is refused in many ways. A login is never tried again unasked.
void FileTail::fail(const Error &error)
{
    using Kind = Error::Kind;
    const bool mayPass =
        error.isTransient() || error.kind == Kind::NotRunning || error.kind == Kind::Stalled
        || (m_hasWorked
            && QList{Kind::Rejected, Kind::MissingTool, Kind::Upgrade, Kind::NotFound, Kind::Damaged}.contains(
                error.kind));
    if (mayPass)
        m_timer.start(m_backoff.next());
    else
        m_hold.reset();
    setState({mayPass ? WatchState::Phase::Retrying : WatchState::Phase::Stopped, error});
}

void FileTail::setState(const WatchState &state)
{
    if (std::exchange(m_state, state) != state)
        emit stateChanged();
}

} // namespace Podhatch
