#include "core/files/filebrowser.h"

#include "core/cluster/guard.h"
#include "core/files/filepath.h"

#include <QTimer>

namespace Podhatch {

namespace {

QByteArray absoluteIn(const FileSession &session, const QByteArray &path)
{
    return FilePath::cleaned(path.startsWith('/') ? path : FilePath::join(session.home(), path));
}

Result<Listing> listFolder(FileSession &session, const QByteArray &folder)
{
    const Result<QByteArray> located = session.locate(absoluteIn(session, folder));
    const Result<QList<Result<FolderContent>>> listed = located ? session.list({*located}) : located.error();
    const Result<FolderContent> content = listed ? listed->first() : listed.error();
    if (!content)
        return content.error();
    const Result<qint64> space = session.freeSpace(*located);
    return Listing{*located, content->entries, space ? std::optional(*space) : std::nullopt, session.isViaDebugger(),
                   content->unexamined};
}

} // namespace

// A worker and its session.
struct FileBrowser::Lane
{
    // Reserved -> Idle -> Reserved ..., and Idle -> Closed after a while or when it is no longer wanted.
    enum class State { Reserved, Idle, Closed };

    const std::shared_ptr<Worker> worker = std::make_shared<Worker>();
    QMutex mutex;
    State state = State::Reserved;
    bool isWanted = true;
    Task next;
};

void FileBrowser::hangUp()
{
    if (const std::shared_ptr<Lane> lane = std::exchange(m_lane, {})) {
        const QMutexLocker lock(&lane->mutex);
        lane->isWanted = false;
        lane->worker->wake();
    }
}

std::shared_ptr<FileBrowser::Lane> FileBrowser::reserve()
{
    if (m_lane) {
        const QMutexLocker lock(&m_lane->mutex);
        if (m_lane->state == Lane::State::Idle && !m_lane->worker->isCancelled()) {
            m_lane->state = Lane::State::Reserved;
            return m_lane;
        }
    }
    hangUp();
    m_lane = std::make_shared<Lane>();
    Worker::start(m_lane->worker, [lane = m_lane, system = m_system] { serve(*lane, *system); });
    return m_lane;
}

void FileBrowser::submit(Lane &lane, Task task)
{
    const QMutexLocker lock(&lane.mutex);
    lane.next = std::move(task);
    lane.worker->wake();
}

void FileBrowser::cancel(Lane &lane)
{
    lane.worker->cancel();
}

void FileBrowser::serve(Lane &lane, const FileSystem &system)
{
    std::unique_ptr<FileSession> session;
    QTimer idle;
    idle.setSingleShot(true);
    idle.setInterval(std::chrono::seconds(system.isLocal() ? 1 : 60));
    while (true) {
        Task task;
        lane.worker->waitUntil([&] {
            const QMutexLocker lock(&lane.mutex);
            if (lane.state == Lane::State::Idle && (!lane.isWanted || !idle.isActive()))
                lane.state = Lane::State::Closed;
            task = std::exchange(lane.next, {});
            return task || lane.state == Lane::State::Closed;
        });
        if (!task)
            return;

        Result<FileSession *> ready = session.get();
        if (!session || !session->isUsable()) {
            Result<std::unique_ptr<FileSession>> opened = system.open(*lane.worker, FileSystem::Check::Checksum, {});
            session = opened ? std::move(*opened) : nullptr;
            ready = opened ? Result(session.get()) : opened.error();
        }
        const std::function<void()> deliver = task(ready);
        idle.start();
        const QMutexLocker lock(&lane.mutex);
        lane.state = Lane::State::Idle;
        deliver();
    }
}

template<typename T>
Job<T> *FileBrowser::run(QObject *owner, std::function<Result<T>(FileSession &)> work)
{
    const std::shared_ptr<Lane> lane = reserve();
    const auto isDone = std::make_shared<std::atomic<bool>>(false);
    auto *job = new RemoteJob<T>(owner, [lane, isDone] {
        if (!*isDone)
            cancel(*lane);
    });
    submit(*lane, [work = std::move(work), isDone, finish = job->finisher()](const Result<FileSession *> &session) {
        const Result<T> result = session ? work(**session) : session.error();
        *isDone = true;
        return std::function<void()>([finish, result] { finish(result); });
    });
    return job;
}

Job<FileEntry> *FileBrowser::stat(const QByteArray &path, QObject *owner)
{
    return run<FileEntry>(owner, [path](FileSession &session) {
        const Result<QByteArray> located = session.locate(path);
        return located ? session.stat(*located, FileSession::Links::Follow) : located.error();
    });
}

Job<Document> *FileBrowser::load(const QByteArray &path, qint64 limit, QObject *owner)
{
    return run<Document>(owner, [path, limit](FileSession &session) { return loadDocument(session, path, limit); });
}

Job<Done> *FileBrowser::change(const Permit &permit, Risk risk, std::function<Result<Done>(FileSession &)> work,
                               QObject *owner)
{
    const Result<Done> covered = permit.covers(m_system->cluster(), risk);
    const Result<Done> allowed = covered ? m_system->allowChange() : covered;
    return allowed ? run<Done>(owner, std::move(work)) : Job<Done>::finished(allowed, owner);
}

Job<Listing> *FileBrowser::list(const QByteArray &folder, QObject *owner)
{
    return run<Listing>(owner, [folder](FileSession &session) { return listFolder(session, folder); });
}

Job<Listing> *FileBrowser::listAt(const QByteArray &path, QObject *owner)
{
    return run<Listing>(owner, [path](FileSession &session) {
        Result<Listing> listing = listFolder(session, path);
        if (listing || !listing.error().concernsOnePath())
            return listing;
        const QByteArray whole = absoluteIn(session, path);
        Result<Listing> around = listFolder(session, FilePath::parent(whole));
        const QByteArray name = FilePath::name(whole);
        const auto isAsked = [&name](const FileEntry &entry) { return entry.name == name && !entry.opensAsFolder(); };
        if (!around || std::ranges::none_of(around->entries, isAsked))
            return listing;
        around->asked = name;
        return around;
    });
}

} // namespace Podhatch
