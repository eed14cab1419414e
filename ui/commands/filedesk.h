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
    // Latest first. A claim or a node that is no longer in use comes back read-only, and without leave for a helper.
    QList<FileSystemPtr> recentContainers() const;

signals:
    // It has new files, or it took part in a copy that failed.
    void worthRefreshing(const Podhatch::FileSystemPtr &system);

private:
    TransferQueue m_queue;
    QList<FileSystemPtr> m_recent;
};

const char *iconNameOf(const FileSystemPtr &system);

} // namespace Podhatch
