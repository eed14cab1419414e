#include "ui/features/files/fileactions.h"

#include "core/containerfiles/containerfilesystem.h"
#include "core/files/filepath.h"
#include "core/files/localfilesystem.h"
#include "ui/commands/commandids.h"
#include "ui/commands/confirmdialog.h"
#include "ui/commands/desk.h"
#include "ui/features/files/filepane.h"
#include "ui/features/files/movefiles.h"
#include "ui/features/files/ownerdialog.h"
#include "ui/features/files/permissionsdialog.h"
#include "ui/kit/notice.h"
#include "ui/kit/painting.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QPushButton>

namespace Podhatch {

FileActions::FileActions(FilePane &pane, Desk &desk, ActionSet &actions)
    : QObject(&pane)
    , m_pane(pane)
    , m_desk(desk)
    , m_actions(actions)
    , m_menu(new QMenu(&pane))
{
    m_menu->setObjectName("fileMenu");
    actions.addTo(*m_menu);

    FileView &view = pane.view();
    connect(&pane.model(), &FileListModel::renameRequested, this, &FileActions::rename, Qt::QueuedConnection);
    connect(&view, &QTreeView::activated, this, &FileActions::open);
    connect(&view, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { m_menu->popup(m_pane.view().viewport()->mapToGlobal(at)); });
    connect(&view, &FileView::draggedOut, this, [this](const FileSelection &files, const QByteArray &folder) {
        m_desk.files().copy(files, std::make_shared<LocalFileSystem>(), folder);
    });
    connect(&view, &FileView::handedOver, &desk, &Desk::addRow);
    connect(&view, &FileView::dragNotUnderstood, this, [this](const QString &reason) {
        m_pane.prompt().present("info", Tone::Accent, {}, tr("Nothing was copied. %1").arg(reason));
        m_pane.prompt().addButton(tr("Download to…"), "downloadToButton", [this] { download(); });
        m_pane.prompt().addDismissButton();
    });
}

void FileActions::update()
{
    const FileView &view = m_pane.view();
    const bool hasOther = m_pane.other() && !m_pane.other()->folder().isEmpty();
    Needs met = needsMetBy(view.selectedCount());
    met.setFlag(Need::File, met.testFlag(Need::Single) && !view.selectedEntries().first().opensAsFolder());
    met.setFlag(Need::Folder, !m_pane.folder().isEmpty());
    met.setFlag(Need::OtherFolder, hasOther);
    met.setFlag(Need::Container, !m_pane.system()->isLocal());
    met.setFlag(Need::Pod, asContainer(m_pane.system()) != nullptr);
    m_actions.update(met);
    nameSending(hasOther);
}

// Its button says which way the files go.
void FileActions::nameSending(bool hasOther)
{
    const auto name = [send = m_actions.action(sendId)](const char *iconName, const QString &text) {
        if (send->iconText() == text)
            return;
        send->setIconText(text);
        send->setIcon(icon(iconName));
    };
    const bool isLocal = m_pane.system()->isLocal();
    if (hasOther && m_pane.other()->system()->isLocal() == isLocal)
        name("copy", tr("Copy"));
    else if (isLocal)
        name("upload", tr("Upload"));
    else
        name("download", tr("Download"));
}

void FileActions::open()
{
    const QList<FileEntry> selected = m_pane.view().selectedEntries();
    if (selected.size() != 1)
        return;
    if (selected.first().opensAsFolder())
        m_pane.browse(selected.first().name);
    else
        m_desk.run(CommandId::editFile, m_pane.subject());
}

QFileDialog *FileActions::fileDialog(const QString &title)
{
    const FilePane *other = m_pane.other();
    auto *dialog = new QFileDialog(
        &m_pane, title, other && other->system()->isLocal() ? QFile::decodeName(other->folder()) : QDir::homePath());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    m_pane.prompt().hide();
    return dialog;
}

void FileActions::download()
{
    const FileSelection files = m_pane.view().selectedFiles();
    QFileDialog *dialog = fileDialog(tr("Download to"));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    connect(dialog, &QFileDialog::fileSelected, this, [this, files](const QString &folder) {
        m_desk.files().copy(files, std::make_shared<LocalFileSystem>(), QFile::encodeName(folder));
    });
    dialog->open();
}

void FileActions::upload(bool folder)
{
    if (!m_pane.mayChange(*m_pane.system()))
        return;
    QFileDialog *dialog = fileDialog(tr("Upload"));
    dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this,
            [this, to = m_pane.system(), target = m_pane.folder()](const QStringList &names) {
                FileSelection files{std::make_shared<LocalFileSystem>(), {}};
                for (const QString &name : names)
                    files.paths.append(QFile::encodeName(name));
                m_desk.files().copy(files, to, target);
            });
    dialog->open();
}

void FileActions::copyToClipboard(bool cuts)
{
    if (cuts && !m_pane.mayChange(*m_pane.system()))
        return;
    auto *data = new FileMimeData(m_pane.view().selectedFiles());
    data->setText(QString::fromUtf8(data->selection.paths.join('\n')));
    if (cuts)
        data->setData(cutFormat, "1");
    QGuiApplication::clipboard()->setMimeData(data);
}

// They are likely to be pasted into a shell, so a control character in a name is spelled out.
void FileActions::copyPaths()
{
    const QByteArrayList selected = m_pane.view().selectedFiles().paths;
    QStringList paths;
    for (const QByteArray &path : selected.isEmpty() ? QByteArrayList{m_pane.folder()} : selected)
        paths.append(FilePath::display(path));
    QGuiApplication::clipboard()->setText(paths.join(u'\n'));
}

// Only what was cut here is moved, so that no other program can have files deleted.
void FileActions::paste()
{
    const QMimeData *data = QGuiApplication::clipboard()->mimeData();
    const FileSelection files = FileSelection::in(data);
    if (!dynamic_cast<const FileMimeData *>(data) || !data->hasFormat(cutFormat)) {
        m_desk.files().copy(files, m_pane.system(), m_pane.folder());
    } else if (m_pane.mayChange(*m_pane.system())) {
        QGuiApplication::clipboard()->clear();
        m_pane.prompt().hide();
        moveFiles(m_desk, m_pane, files, m_pane.system(), m_pane.folder());
    }
}

void FileActions::make(FileEntry::Type type)
{
    const bool isFolder = type == FileEntry::Type::Folder;
    QByteArray name = (isFolder ? tr("New folder") : tr("New file")).toUtf8();
    const QList<FileEntry> &entries = m_pane.model().allEntries();
    for (int number = 2; std::ranges::find(entries, name, &FileEntry::name) != entries.end(); ++number)
        name = (isFolder ? tr("New folder %1") : tr("New file %1")).arg(number).toUtf8();
    const QByteArray path = FilePath::join(m_pane.folder(), name);
    change(
        Risk::None, {},
        [path, isFolder](FileSession &session) {
            return isFolder ? session.makeFolders({path}, FileSession::Access::Usual) : session.createFile(path, 0644);
        },
        [this, name] { m_pane.reveal(name, true); });
}

void FileActions::rename(const QByteArray &path, const QByteArray &name)
{
    if (!FilePath::isPlainName(name)) {
        m_pane.complain(tr("A name cannot be empty, \".\" or \"..\", or hold a slash."));
        return;
    }
    change(
        Risk::None, {},
        [path, name](FileSession &session) {
            return session.rename(path, FilePath::join(FilePath::parent(path), name));
        },
        [this, name] { m_pane.reveal(name); });
}

void FileActions::addCancelButton(bool takesFocus)
{
    QPushButton *button = m_pane.prompt().addButton(tr("Cancel"), "dismissButton", [this] {
        m_pane.setFocus();
        m_pane.prompt().hide();
    });
    if (takesFocus)
        button->setFocus();
}

void FileActions::confirmMove()
{
    const FileSelection files = m_pane.view().selectedFiles();
    const FileSystemPtr to = m_pane.other()->system();
    const QByteArray folder = m_pane.other()->folder();
    if (!m_pane.mayChange(*files.system) || !m_pane.mayChange(*to))
        return;
    m_pane.prompt().present("forward", Tone::Accent, tr("Move %1?").arg(FilePath::displayNames(files.paths)),
                            tr("To %1: %2").arg(to->longTitle(), FilePath::display(folder)));
    QPushButton *confirm = m_pane.prompt().addButton(tr("Move"), "confirmMoveButton", [this, files, to, folder] {
        m_pane.setFocus();
        m_pane.prompt().hide();
        moveFiles(m_desk, m_pane, files, to, folder);
    });
    addCancelButton(false);
    confirm->setFocus();
}

void FileActions::confirmDelete()
{
    if (!m_pane.mayChange(*m_pane.system()))
        return;
    const QList<FileEntry> entries = m_pane.view().selectedEntries();
    const QByteArrayList paths = m_pane.view().selectedFiles().paths;
    const bool hasFolder = std::ranges::find(entries, FileEntry::Type::Folder, &FileEntry::type) != entries.end();
    Notice &prompt = m_pane.prompt();
    prompt.present("delete", Tone::Bad,
                   tr("Delete %1 from %2?")
                       .arg(FilePath::displayNames(paths),
                            m_pane.system()->isLocal() ? tr("this computer") : m_pane.system()->longTitle()),
                   hasFolder ? tr("Folders go with all that is in them. This cannot be undone.")
                             : tr("This cannot be undone."));
    QPushButton *confirm = prompt.addButton(tr("Delete"), "confirmDeleteButton", [this, paths] {
        m_pane.setFocus();
        change(Risk::Loss, tr("Delete"), [paths](FileSession &session) { return allOf(session.remove(paths)); });
    });
    makeDestructive(*confirm);
    addCancelButton(true);
}

void FileActions::changePermissions()
{
    if (!m_pane.mayChange(*m_pane.system()))
        return;
    // Changing a link's mode would change that of its target.
    QList<FileEntry> entries = m_pane.view().selectedEntries();
    entries.removeIf([](const FileEntry &entry) { return entry.type == FileEntry::Type::Link; });
    if (entries.isEmpty()) {
        m_pane.complain(tr("A link has no permissions of its own."));
        return;
    }
    auto *dialog = new PermissionsDialog(entries, &m_pane);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        change(Risk::None, {}, [changed = dialog->entries()](FileSession &session) {
            return allOf(session.setAttributes(changed, FileSession::Attributes::ExactMode));
        });
    });
    dialog->open();
}

void FileActions::askForOwner()
{
    const FileSystemPtr system = m_pane.system();
    if (!m_pane.mayChange(*system))
        return;
    auto *dialog = new OwnerDialog(system, m_pane.view().selectedEntries(), &m_pane);
    connect(dialog, &OwnerDialog::worked, this, [this, system] { m_desk.files().noteChanged(system); });
    dialog->open();
}

// The work belongs to the desk, so that closing the tab does not break it off.
void FileActions::change(Risk risk, const QString &buttonText, const Work &work, const std::function<void()> &onSuccess)
{
    const auto finish = [self = QPointer(this), desk = &m_desk, system = m_pane.system(),
                         onSuccess](const Result<Done> &done) {
        if (self && !done)
            self->m_pane.complain(done.error().text());
        else if (self && onSuccess)
            onSuccess();
        desk->files().noteChanged(system);
    };
    askPermit(m_pane.system()->cluster(), risk, buttonText, &m_pane,
              [this, risk, work, finish](const Result<Permit> &permit) {
                  m_pane.prompt().hide();
                  if (permit)
                      m_pane.browser().change(*permit, risk, work, &m_desk)->then(finish);
                  else
                      m_pane.complain(permit.error().text());
              });
}

} // namespace Podhatch
