#pragma once

#include "core/files/filesystem.h"

namespace Podhatch {

struct Listing
{
    QByteArray folder; // Absolute.
    QList<FileEntry> entries;
    std::optional<qint64> freeSpace;
    bool isViaDebugger = false;
    PathErrors unexamined = {}; // Further entries, of which only the names are known.
};

// The asynchronous face of a FileSystem. It keeps its session for a while after each job, so that the
// next one costs a round trip and not a new connection. Deleting a job cancels it.
class FileBrowser
{
public:
    explicit FileBrowser(FileSystemPtr system)
        : m_system(std::move(system))
    {
    }
    ~FileBrowser() { hangUp(); }
    Q_DISABLE_COPY_MOVE(FileBrowser)

    const FileSystemPtr &system() const { return m_system; }
    void hangUp(); // Running jobs finish, and the next one connects anew.

    // A relative path, or an empty one, starts from the home or working folder.
    Job<Listing> *list(const QByteArray &folder, QObject *owner);

    template<typename T>
    Job<T> *run(QObject *owner, std::function<Result<T>(FileSession &)> work)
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

private:
    struct Lane;
    // Returns the call that delivers its result, which must wait until the lane is free for the next job.
    using Task = std::function<std::function<void()>(const Result<FileSession *> &)>;

    std::shared_ptr<Lane> reserve();
    static void submit(Lane &lane, Task task);
    static void cancel(Lane &lane);
    static void serve(Lane &lane, const FileSystem &system);

    FileSystemPtr m_system;
    std::shared_ptr<Lane> m_lane;
};

} // namespace Podhatch
