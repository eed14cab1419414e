#include "ui/commands/filedesk.h"

#include "core/files/filepath.h"
#include "core/leasedfiles/leasedfilesystem.h"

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

QList<FileSystemPtr> FileDesk::recentContainers() const
{
    QList<FileSystemPtr> recent = m_recent;
    for (FileSystemPtr &system : recent) {
        if (const LeasedFileSystem *leased = asLeased(system); leased && !leased->keeper().state().isHeld)
            system = std::make_shared<LeasedFileSystem>(leased->object());
    }
    return recent;
}

const char *iconNameOf(const FileSystemPtr &system)
{
    if (const LeasedFileSystem *leased = asLeased(system))
        return leased->isNode() ? "kind-node" : "volume";
    return system->isLocal() ? "computer" : "pod";
}

} // namespace Podhatch
