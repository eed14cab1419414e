#pragma once

#include "core/workspace/transferqueue.h"
#include "core/workspace/workspace.h"
#include "ui/kit/activityrow.h"
#include "ui/kit/filedrag.h"

namespace Podhatch {

// What all file panes of a window share: the queue, the places they have shown, and a way to open things.
class FileDesk : public QObject
{
    Q_OBJECT

public:
    explicit FileDesk(Workspace &workspace, QObject *parent = nullptr);

    Workspace &workspace() { return m_workspace; }
    TransferQueue &queue() { return m_queue; }

    void copy(const FileSelection &files, const FileSystemPtr &to, const QByteArray &folder);
    void sync(const CopyRequest &request, QWidget *dialogParent);                  // After a preview.
    void browse(const FileSystemPtr &system, const FileSelection &toReceive = {}); // In a new tab.
    void edit(const FileSystemPtr &system, const QByteArray &path);
    void openInOtherProgram(const FileSystemPtr &system, const QByteArray &path);

    void noteChanged(const FileSystemPtr &system) { emit worthRefreshing(system); }
    void noteShown(const FileSystemPtr &system);
    const QList<FileSystemPtr> &recentContainers() const { return m_recent; } // Latest first.

signals:
    // It has new files, or it took part in a copy that failed.
    void worthRefreshing(const Podhatch::FileSystemPtr &system);
    void tabOpened(QWidget *tab, const char *iconName, const Podhatch::FileSystemPtr &system, const QString &title,
                   const QString &toolTip);
    void rowOpened(Podhatch::ActivityRow *row);
    void shellRequested(const Podhatch::FileSystemPtr &system, const QByteArray &folder);

private:
    Workspace &m_workspace;
    TransferQueue m_queue;
    QList<FileSystemPtr> m_recent;
};

} // namespace Podhatch
