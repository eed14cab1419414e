#pragma once

#include "core/files/document.h"

namespace Podhatch {

class Permit;
enum class Risk;

struct Listing
{
    QByteArray folder; // Absolute.
    QList<FileEntry> entries;
    std::optional<qint64> freeSpace;
    bool isViaDebugger = false;
    PathErrors unexamined = {}; // Further entries, of which only the names are known.
    QByteArray asked = {};      // The name of the entry that was asked for in place of its folder.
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
    // The same, but the path of a file gives the folder that it is in.
    Job<Listing> *listAt(const QByteArray &path, QObject *owner);
    Job<FileEntry> *stat(const QByteArray &path, QObject *owner); // It follows links.
    Job<Document> *load(const QByteArray &path, qint64 limit, QObject *owner);
    // The only way to a session that may write.
    Job<Done> *change(const Permit &permit, Risk risk, std::function<Result<Done>(FileSession &)> work, QObject *owner);

private:
    struct Lane;
    // Returns the call that delivers its result, which must wait until the lane is free for the next job.
    using Task = std::function<std::function<void()>(const Result<FileSession *> &)>;

    template<typename T>
    Job<T> *run(QObject *owner, std::function<Result<T>(FileSession &)> work);
    std::shared_ptr<Lane> reserve();
    static void submit(Lane &lane, Task task);
    static void cancel(Lane &lane);
    static void serve(Lane &lane, const FileSystem &system);

    FileSystemPtr m_system;
    const FileSystem::Hold m_hold = m_system->hold();
    std::shared_ptr<Lane> m_lane;
};

} // namespace Podhatch
