#include "core/transfer/sync/folderwatch.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/files/localfilesystem.h"

#include <QDateTime>
#include <QElapsedTimer>

namespace Podhatch {

struct FolderWatch::Look
{
    size_t fingerprint = 0;
    qint64 newestChange = 0;
};

// The worker's side. It keeps one session, since a new one for each look would fill the cluster's audit log.
class FolderWatch::Looker
{
public:
    Looker(FileSystemPtr system, QByteArray root, Excludes excludes)
        : m_system(std::move(system))
        , m_root(std::move(root))
        , m_excludes(std::move(excludes))
    {
    }

    void run(const Worker &worker, const std::function<void(const Result<Look> &, qint64 time)> &report) const
    {
        std::unique_ptr<FileSession> session;
        QTimer pause;
        pause.setSingleShot(true);
        for (int failures = 0; worker.waitUntil([&pause] { return !pause.isActive(); });) {
            const bool wasOpen = session && session->isUsable();
            const Result<Done> opened = wasOpen ? Done() : open(worker, session);
            // The kernel stamps files with a clock that lags a little.
            const qint64 time = (QDateTime::currentMSecsSinceEpoch() - 20) / 1000;
            QElapsedTimer clock;
            clock.start();
            const Result<Look> look = opened ? lookThrough(*session) : opened.error();
            if (!look && !look.error().concernsOnePath()) {
                session.reset();
                if (wasOpen) // A proxy may have closed it meanwhile.
                    continue;
            }
            report(look, time);
            failures = session ? 0 : std::min(failures + 1, 4);
            const qint64 least = m_system->isLocal() ? 700 : 1500 << failures;
            pause.start(std::chrono::milliseconds(std::max(least, clock.elapsed() * 20)));
        }
    }

private:
    Result<Done> open(const Worker &worker, std::unique_ptr<FileSession> &session) const
    {
        session.reset();
        Result<std::unique_ptr<FileSession>> opened = m_system->open(worker, FileSystem::Check::SizeOnly, {});
        if (!opened)
            return opened.error();
        session = std::move(*opened);
        return Done();
    }

    // A level at a time, which costs a round trip for each.
    Result<Look> lookThrough(FileSession &session) const
    {
        constexpr qsizetype listedAtOnce = 256;
        const Result<QByteArray> root = session.locate(m_root);
        const Result<FileEntry> top = root ? session.stat(*root, FileSession::Links::Follow) : root.error();
        if (!top)
            return top.error();
        Look look{1, top->changed};
        const qsizetype start = FilePath::withSlash(*root).size();
        qsizetype count = 0;
        for (QByteArrayList waiting{*root}; !waiting.isEmpty();) {
            const QByteArrayList folders = waiting.mid(0, listedAtOnce);
            waiting.remove(0, folders.size());
            const auto contents = session.list(folders);
            if (!contents)
                return contents.error();
            for (qsizetype i = 0; i < folders.size(); ++i) {
                for (const FileEntry &entry : contents->at(i) ? contents->at(i)->entries : QList<FileEntry>()) {
                    const QByteArray path = FilePath::join(folders[i], entry.name);
                    const bool isFolder = entry.type == FileEntry::Type::Folder;
                    // A copy's partial files, and the folder that the agent has as it starts.
                    if ((isFolder && entry.name.startsWith(".podhatch-"))
                        || m_excludes.matches(path.sliced(start), isFolder))
                        continue;
                    note(look, path, entry);
                    if (isFolder)
                        waiting.append(path);
                    ++count;
                }
            }
            if (count > FileSession::maximumEntries)
                return Error(Error::Kind::File,
                             Tr::tr("%1 has more than the limit of %2 entries.")
                                 .arg(FilePath::display(m_root), QString::number(FileSession::maximumEntries)));
        }
        return look;
    }

    // A folder's times are left out, since they also follow what is excluded.
    static void note(Look &look, const QByteArray &path, const FileEntry &entry)
    {
        look.fingerprint += qHashMulti(0, path, entry.mode, entry.inode);
        if (entry.type != FileEntry::Type::Folder)
            look.fingerprint += qHashMulti(0, path, entry.size, entry.modified, entry.changed);
        look.newestChange = std::max(look.newestChange, entry.changed);
    }

    const FileSystemPtr m_system;
    const QByteArray m_root;
    const Excludes m_excludes;
};

FolderWatch::FolderWatch(FileSystemPtr system, QByteArray folder, Excludes excludes, QObject *parent)
    : QObject(parent)
    , m_isLocal(system->isLocal())
    , m_lastLook(QDateTime::currentSecsSinceEpoch())
{
    m_reminder.setSingleShot(true);
    m_reminder.callOnTimeout(this, &FolderWatch::changed);
    Worker::start(m_worker, [this, looker = Looker(std::move(system), std::move(folder), std::move(excludes)),
                             worker = m_worker, mailbox = m_mailbox] {
        looker.run(*worker, [this, &mailbox](const Result<Look> &look, qint64 time) {
            mailbox->post([this, look, time] { consider(look, time); });
        });
    });
}

FolderWatch::FolderWatch(QByteArray localFolder, QObject *parent)
    : FolderWatch(std::make_shared<LocalFileSystem>(), std::move(localFolder), {}, parent)
{
}

FolderWatch::~FolderWatch()
{
    m_mailbox->close();
    m_worker->cancel();
}

void FolderWatch::consider(const Result<Look> &look, qint64 time)
{
    if (look && !m_newestAtFirstLook)
        m_newestAtFirstLook = look->newestChange;
    const size_t fingerprint = look ? look->fingerprint : 0;
    // Another computer's clock cannot say whether something changed before the first look.
    const bool differs = m_fingerprint ? *m_fingerprint != fingerprint : !m_isLocal;
    m_fingerprint = fingerprint;

    // Times count whole seconds, so a file stamped in the second of the last look may have changed after it. Without a
    // shared clock, that goes for any look that found a change.
    const qint64 lastLook = std::exchange(m_lastLook, time);
    const bool didDiffer = std::exchange(m_didDiffer, differs);
    const bool isRecent =
        look && (m_isLocal ? look->newestChange >= lastLook && look->newestChange <= time + 1 : didDiffer);
    if (differs || isRecent)
        emit changed();
}

} // namespace Podhatch
