#include "ui/commands/filedesk.h"

#include "core/files/filepath.h"

namespace Podhatch {

FileDesk::FileDesk(Workspace &workspace, QObject *parent)
    : QObject(parent)
    , m_queue(workspace)
{
    connect(&m_queue, &TransferQueue::ended, this, [this](const Transfer *transfer) {
        emit worthRefreshing(transfer->request().to);
        // If the connection is at fault, the pane then shows it with its remedies.
        if (transfer->result().error)
            emit worthRefreshing(transfer->request().from);
    });
}

void FileDesk::copy(const FileSelection &files, const FileSystemPtr &to, const QByteArray &folder)
{
    if (!files.paths.isEmpty() && !folder.isEmpty())
        m_queue.add({files.system, files.paths, to, FilePath::withSlash(folder), Conflict::Ask});
}

void FileDesk::noteShown(const FileSystemPtr &system)
{
    constexpr qsizetype remembered = 8;
    if (system->isLocal())
        return;
    m_recent.removeIf([&system](const FileSystemPtr &each) { return each->isSameAs(*system); });
    m_recent = QList{system} + m_recent.mid(0, remembered - 1);
}

} // namespace Podhatch
