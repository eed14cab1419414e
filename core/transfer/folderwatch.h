#pragma once

#include "core/threads/threads.h"

#include <QTimer>

namespace Podhatch {

// Notices changes anywhere under a local folder. It looks again and again, using a twentieth of a core at
// most: QFileSystemWatcher misses writes to files in a watched folder, and runs out of watches.
class FolderWatch : public QObject
{
    Q_OBJECT

public:
    // It reports whatever changes from now on.
    explicit FolderWatch(QByteArray folder, QObject *parent = nullptr);

    void remindLater() { m_reminder.start(std::chrono::seconds(30)); } // For one who could not act on a change.

signals:
    void changed();

private:
    void look();

    const QByteArray m_folder;
    QTimer m_timer;
    QTimer m_reminder;
    std::optional<size_t> m_fingerprint;
    qint64 m_lastLook;
};

} // namespace Podhatch
