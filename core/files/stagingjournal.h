#pragma once

#include "core/files/filesystem.h"

#include <QFile>
#include <QLockFile>
#include <QMutex>

namespace Podhatch {

// Lists on the disk the private folders that some work has in one place. If the program is killed, later work in that
// place removes them. It is for work that cannot resume, and so has no TransferRecord. docs/settings.md has the format.
// Any thread may use it, and it blocks. A list that cannot be written stops no work.
class StagingJournal
{
public:
    static QString folderIn(const QString &settingsFolder);

    StagingJournal(QString folder, FileSystemPtr system); // With an empty `folder` it is never stored.
    ~StagingJournal();
    Q_DISABLE_COPY_MOVE(StagingJournal)

    void add(const QByteArray &staging); // Before that folder is made.
    void forget(const QByteArrayList &removed);
    // Adds what ended programs have left in this place, and returns it for the caller to remove.
    QByteArrayList takeOverAbandoned();

private:
    bool store();

    const QString m_folder;
    const FileSystemPtr m_system;
    QMutex m_mutex;
    QByteArrayList m_staging;
    std::unique_ptr<QLockFile> m_lock;
    QFile m_file;
};

} // namespace Podhatch
