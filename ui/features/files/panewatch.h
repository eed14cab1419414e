#pragma once

#include "core/files/filesystem.h"

#include <QTimer>

class QFileSystemWatcher;

namespace Podhatch {

class ObjectWatch;

// Says when what a pane shows may be out of date: a folder of this computer has changed, or a container has stopped or
// started. A container's folders cannot be watched.
class PaneWatch : public QObject
{
    Q_OBJECT

public:
    explicit PaneWatch(FileSystemPtr system, QObject *parent = nullptr);

    // After each listing. A larger folder is reported less often.
    void follow(const QByteArray &folder, qsizetype entries);
    void remindSoon();  // For a pane that could not act on a change.
    void remindLater(); // Writes to a file are not reported, so one that has just changed gets another look.

signals:
    void folderChanged();
    void containerChanged();
    void containerReplaced(bool isNewPod); // It runs, and has other files than the one before it.

private:
    void followPod(const QJsonObject &json);
    void remindWithin(std::chrono::milliseconds time);

    const FileSystemPtr m_system;
    QFileSystemWatcher *m_folders = nullptr;
    ObjectWatch *m_pod = nullptr;
    QTimer m_timer;
    std::chrono::milliseconds m_pause{250};
    std::optional<QString> m_runningNow; // The container's run, or empty while it is down.
    QString m_lastRun;
    QString m_lastPod;
};

} // namespace Podhatch
