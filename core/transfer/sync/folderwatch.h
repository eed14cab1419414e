#pragma once

#include "core/files/filesystem.h"
#include "core/transfer/sync/excludes.h"

#include <QTimer>

namespace Podhatch {

// Notices changes anywhere under a folder, on any file system. It looks again and again, for a twentieth of the time at
// most: QFileSystemWatcher misses writes to files in a watched folder, and inotify runs out of watches and misses what
// other nodes write to a shared volume.
class FolderWatch : public QObject
{
    Q_OBJECT

public:
    // It reports whatever changes from now on, and also when the folder goes out of reach or comes back.
    FolderWatch(FileSystemPtr system, QByteArray folder, Excludes excludes, QObject *parent = nullptr);
    explicit FolderWatch(QByteArray localFolder, QObject *parent = nullptr);
    ~FolderWatch() override;

    // By the folder's own clock: whatever has changed since the first look is stamped with this time or a later one.
    std::optional<qint64> newestAtFirstLook() const { return m_newestAtFirstLook; }
    void remindLater() { m_reminder.start(std::chrono::seconds(30)); } // For one who could not act on a change.

signals:
    void changed();

private:
    struct Look;
    class Looker;

    void consider(const Result<Look> &look, qint64 time);

    const bool m_isLocal;
    const std::shared_ptr<Worker> m_worker = std::make_shared<Worker>();
    const std::shared_ptr<Mailbox> m_mailbox = std::make_shared<Mailbox>(this);
    QTimer m_reminder;
    std::optional<size_t> m_fingerprint;
    std::optional<qint64> m_newestAtFirstLook;
    qint64 m_lastLook;
    bool m_didDiffer = false;
};

} // namespace Podhatch
