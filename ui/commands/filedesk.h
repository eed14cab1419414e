#pragma once

#include "core/workspace/transferqueue.h"
#include "ui/kit/filedrag.h"

namespace Podhatch {

// What all file panes of a window share: the queue, the places they have shown, and news of changes.
class FileDesk : public QObject
{
    Q_OBJECT

public:
    explicit FileDesk(Workspace &workspace, QObject *parent = nullptr);

    TransferQueue &queue() { return m_queue; }

    void copy(const FileSelection &files, const FileSystemPtr &to, const QByteArray &folder);

    void noteChanged(const FileSystemPtr &system) { emit worthRefreshing(system); }
    void noteShown(const FileSystemPtr &system);
    const QList<FileSystemPtr> &recentContainers() const { return m_recent; } // Latest first.

signals:
    // It has new files, or it took part in a copy that failed.
    void worthRefreshing(const Podhatch::FileSystemPtr &system);

private:
    TransferQueue m_queue;
    QList<FileSystemPtr> m_recent;
};

} // namespace Podhatch
