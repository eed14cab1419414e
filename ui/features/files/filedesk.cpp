#include "ui/features/files/filedesk.h"

#include "core/base/text.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/files/filepath.h"
#include "ui/features/editor/editortab.h"
#include "ui/features/editor/externaledit.h"
#include "ui/features/files/filepane.h"
#include "ui/features/files/filestab.h"
#include "ui/features/transfers/syncdialog.h"
#include "ui/features/transfers/syncwatchrow.h"

#include <QDesktopServices>

using namespace Qt::StringLiterals;

namespace Podhatch {

FileDesk::FileDesk(Workspace &workspace, QObject *parent)
    : QObject(parent)
    , m_workspace(workspace)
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

void FileDesk::sync(const CopyRequest &request, QWidget *dialogParent)
{
    auto *dialog = new SyncDialog(request, dialogParent);
    connect(dialog, &SyncDialog::confirmed, this, [this](const CopyRequest &confirmed, bool keepsWatching) {
        Transfer *first = m_queue.add(confirmed);
        if (!keepsWatching)
            return;
        auto *row = new SyncWatchRow(*first, TransferRecord::folderIn(m_workspace.settingsFolder()));
        connect(row, &SyncWatchRow::synced, this, [this, to = confirmed.to] { emit worthRefreshing(to); });
        emit rowOpened(row);
    });
    dialog->open();
}

void FileDesk::browse(const FileSystemPtr &system, const FileSelection &toReceive)
{
    auto *tab = new FilesTab(*this, system);
    emit tabOpened(tab, "folder", system, tab->windowTitle(), system->longTitle());
    if (!toReceive.paths.isEmpty())
        tab->containerPane().offerToReceive(toReceive);
}

void FileDesk::edit(const FileSystemPtr &system, const QByteArray &path)
{
    auto *tab = new EditorTab(system, path);
    connect(tab, &EditorTab::saved, this, [this, system] { emit worthRefreshing(system); });
    connect(tab, &EditorTab::otherProgramRequested, this, [this, tab, system, path] {
        openInOtherProgram(system, path);
        tab->close();
    });
    const ContainerFileSystem *container = asContainer(system);
    const QString name = FilePath::display(FilePath::name(path));
    emit tabOpened(tab, EditorTab::isImage(path) ? "image" : "edit", system,
                   container ? u"%1 · %2"_s.arg(name, printable(container->cluster()->id().name)) : name,
                   FilePath::display(path) + u'\n' + system->longTitle());
}

void FileDesk::openInOtherProgram(const FileSystemPtr &system, const QByteArray &path)
{
    if (system->isLocal()) {
        QDesktopServices::openUrl(localUrl(path));
        return;
    }
    auto *row = new ExternalEdit(system, path);
    connect(row, &ExternalEdit::saved, this, [this, system] { emit worthRefreshing(system); });
    emit rowOpened(row);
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
