#include "ui/features/files/fileactions.h"

#include "core/files/filepath.h"
#include "core/files/localfilesystem.h"
#include "ui/commands/confirmdialog.h"
#include "ui/features/files/filedesk.h"
#include "ui/features/files/filepane.h"
#include "ui/features/files/permissionsdialog.h"
#include "ui/kit/notice.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QPushButton>
#include <QShortcut>
#include <QToolButton>

namespace Podhatch {

FileActions::FileActions(FilePane &pane, FileDesk &desk)
    : QObject(&pane)
    , m_pane(pane)
    , m_desk(desk)
    , m_menu(new QMenu(&pane))
{
    m_menu->setObjectName("fileMenu");
    addOpening();
    m_menu->addSeparator();
    addCopying();
    m_menu->addSeparator();
    addChanging();
    m_menu->addSeparator();
    m_menu->addAction(
        addLocalAction(&pane, "refresh", tr("Refresh"), Qt::CTRL | Qt::Key_R, [this] { m_pane.refresh(); }));
    QAction *hidden = addLocalAction(&pane, nullptr, tr("Show hidden files"), Qt::CTRL | Qt::Key_H, [] {});
    hidden->setCheckable(true);
    m_menu->addAction(hidden);

    FileView &view = pane.view();
    connect(hidden, &QAction::toggled, &pane.model(), &FileListModel::setShowsHidden);
    connect(&pane.model(), &FileListModel::renameRequested, this, &FileActions::rename, Qt::QueuedConnection);
    connect(&view, &QTreeView::activated, this, &FileActions::open);
    connect(&view, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { m_menu->popup(m_pane.view().viewport()->mapToGlobal(at)); });
    connect(&view, &FileView::draggedOut, this, [this](const FileSelection &files, const QByteArray &folder) {
        m_desk.copy(files, std::make_shared<LocalFileSystem>(), folder);
    });
    connect(&view, &FileView::dragNotUnderstood, this, [this] {
        m_pane.prompt().present(
            "info", Tone::Accent, {},
            tr("Nothing was copied: that program does not say which folder the files were dropped in."));
        m_pane.prompt().addButton(tr("Download to…"), "downloadToButton", [this] { download(); });
        m_pane.prompt().addDismissButton();
    });
    new QShortcut(
        Qt::Key_Escape, &pane.prompt(), this,
        [this] {
            m_pane.setFocus();
            m_pane.prompt().hide();
        },
        Qt::WidgetWithChildrenShortcut);
}

QAction *FileActions::add(Needs needs, const char *iconName, const QString &text, const char *objectName,
                          const QKeySequence &keys, const std::function<void()> &run)
{
    QAction *action = addLocalAction(&m_pane, iconName, text, keys, run);
    action->setObjectName(objectName);
    m_menu->addAction(action);
    m_actions.emplaceBack(action, needs);
    return action;
}

void FileActions::addOpening()
{
    add(Needs::OneFile, "edit", tr("Open"), "editAction", Qt::Key_F4, [this] { open(); });
    add(Needs::OneFile, nullptr, tr("Open in another program"), "otherProgramAction", Qt::SHIFT | Qt::Key_F4,
        [this] { m_desk.openInOtherProgram(m_pane.system(), m_pane.view().selectedFiles().paths.first()); });
    m_containerOnly << add(
        Needs::Folder, "terminal", tr("Open shell here"), "shellHereAction", Qt::CTRL | Qt::Key_T, [this] {
            const QList<FileEntry> selected = m_pane.view().selectedEntries();
            emit m_desk.shellRequested(m_pane.system(), selected.size() == 1 && selected.first().opensAsFolder()
                                                            ? selected.first().name
                                                            : m_pane.folder());
        });
}

void FileActions::addCopying()
{
    m_send = add(Needs::Selection, "copy", tr("Copy to the other pane"), "sendAction", Qt::Key_F5,
                 [this] { m_desk.copy(m_pane.view().selectedFiles(), m_other->system(), m_other->folder()); });
    m_containerOnly << add(Needs::Selection, "download", tr("Download to…"), "downloadAction", Qt::CTRL | Qt::Key_S,
                           [this] { download(); })
                    << add(Needs::Folder, "upload", tr("Upload…"), "uploadAction", Qt::CTRL | Qt::Key_U,
                           [this] { upload(false); })
                    << add(Needs::Folder, nullptr, tr("Upload a folder…"), "uploadFolderAction",
                           Qt::CTRL | Qt::ALT | Qt::Key_U, [this] { upload(true); });
    m_sync = add(Needs::Folder, "sync", tr("Sync to the other pane…"), "syncAction", Qt::Key_F9, [this] {
        m_desk.sync({m_pane.system(), {m_pane.folder()}, m_other->system(), m_other->folder()}, m_pane.window());
    });
    m_menu->addSeparator();
    add(Needs::Selection, "copy", tr("Copy"), "copyAction", Qt::CTRL | Qt::Key_C, [this] {
        auto *data = new FileMimeData(m_pane.view().selectedFiles());
        data->setText(QString::fromUtf8(data->selection.paths.join('\n')));
        QGuiApplication::clipboard()->setMimeData(data);
    });
    add(Needs::Folder, nullptr, tr("Paste"), "pasteAction", Qt::CTRL | Qt::Key_V, [this] {
        m_desk.copy(FileSelection::in(QGuiApplication::clipboard()->mimeData()), m_pane.system(), m_pane.folder());
    });
}

void FileActions::addChanging()
{
    add(Needs::Folder, "add", tr("New folder"), "newFolderAction", Qt::Key_F7, [this] { makeFolder(); });
    add(Needs::OneItem, nullptr, tr("Rename"), "renameAction", Qt::Key_F2, [this] {
        FileView &view = m_pane.view();
        view.edit(view.selectionModel()->selection().first().topLeft());
    });
    add(Needs::Selection, "lock", tr("Permissions…"), "permissionsAction", Qt::ALT | Qt::Key_Return,
        [this] { changePermissions(); });
    add(Needs::Selection, "delete", tr("Delete…"), "deleteAction", Qt::Key_Delete, [this] { confirmDelete(); });
}

QToolButton *FileActions::sendButton() const
{
    QToolButton *button = toolButton(m_send, "sendButton");
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
}

void FileActions::setOther(FilePane *other)
{
    m_other = other;
    connect(other, &FilePane::placeChanged, this, &FileActions::update);
}

void FileActions::update()
{
    const FileView &view = m_pane.view();
    const int selected = view.selectedCount();
    for (const auto &[action, needs] : std::as_const(m_actions)) {
        action->setEnabled(needs == Needs::Folder ? !m_pane.folder().isEmpty()
                           : needs == Needs::Selection
                               ? selected > 0
                               : selected == 1
                                     && (needs == Needs::OneItem || !view.selectedEntries().first().opensAsFolder()));
    }
    const bool isLocal = m_pane.system()->isLocal();
    for (QAction *action : std::as_const(m_containerOnly))
        action->setVisible(!isLocal);

    const bool hasOther = m_other && !m_other->folder().isEmpty();
    for (QAction *action : {m_send, m_sync})
        action->setEnabled(action->isEnabled() && hasOther);
    const bool crosses = isLocal != (hasOther ? m_other->system()->isLocal() : !isLocal);
    if (const QString text = !crosses ? tr("Copy")
                           : isLocal  ? tr("Upload")
                                      : tr("Download");
        text != m_send->iconText()) {
        m_send->setIconText(text);
        m_send->setIcon(icon(!crosses ? "copy" : isLocal ? "upload" : "download"));
    }
}

void FileActions::open()
{
    const QList<FileEntry> selected = m_pane.view().selectedEntries();
    if (selected.size() != 1)
        return;
    if (selected.first().opensAsFolder())
        m_pane.browse(selected.first().name);
    else
        m_desk.edit(m_pane.system(), selected.first().name);
}

QFileDialog *FileActions::fileDialog(const QString &title)
{
    auto *dialog = new QFileDialog(&m_pane, title,
                                   m_other && m_other->system()->isLocal() ? QFile::decodeName(m_other->folder())
                                                                           : QDir::homePath());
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
        m_desk.copy(files, std::make_shared<LocalFileSystem>(), QFile::encodeName(folder));
    });
    dialog->open();
}

void FileActions::upload(bool folder)
{
    QFileDialog *dialog = fileDialog(tr("Upload"));
    dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this,
            [this, to = m_pane.system(), target = m_pane.folder()](const QStringList &names) {
                FileSelection files{std::make_shared<LocalFileSystem>(), {}};
                for (const QString &name : names)
                    files.paths.append(QFile::encodeName(name));
                m_desk.copy(files, to, target);
            });
    dialog->open();
}

void FileActions::makeFolder()
{
    QByteArray name = tr("New folder").toUtf8();
    const QList<FileEntry> &entries = m_pane.model().allEntries();
    for (int number = 2; std::ranges::find(entries, name, &FileEntry::name) != entries.end(); ++number)
        name = tr("New folder %1").arg(number).toUtf8();
    const QByteArray path = FilePath::join(m_pane.folder(), name);
    change([path](FileSession &session) { return session.makeFolders({path}, FileSession::Access::Usual); },
           [this, name] { m_pane.reveal(name, true); });
}

void FileActions::rename(const QByteArray &path, const QByteArray &name)
{
    if (!FilePath::isPlainName(name)) {
        complain(tr("A name cannot be empty, \".\" or \"..\", or hold a slash."));
        return;
    }
    change([path,
            name](FileSession &session) { return session.rename(path, FilePath::join(FilePath::parent(path), name)); },
           [this, name] { m_pane.reveal(name); });
}

void FileActions::confirmDelete()
{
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
    prompt.addButton(tr("Delete"), "confirmDeleteButton", [this, paths] {
        m_pane.setFocus();
        guardProduction(m_pane.system(), tr("Delete"), &m_pane, [this, paths] {
            change([paths](FileSession &session) { return allOf(session.remove(paths)); });
        });
    });
    prompt
        .addButton(tr("Cancel"), "dismissButton",
                   [this] {
                       m_pane.setFocus();
                       m_pane.prompt().hide();
                   })
        ->setFocus();
}

void FileActions::changePermissions()
{
    // Changing a link's mode would change that of its target.
    QList<FileEntry> entries = m_pane.view().selectedEntries();
    entries.removeIf([](const FileEntry &entry) { return entry.type == FileEntry::Type::Link; });
    if (entries.isEmpty()) {
        complain(tr("A link has no permissions of its own."));
        return;
    }
    auto *dialog = new PermissionsDialog(entries, &m_pane);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        change([changed = dialog->entries()](FileSession &session) {
            return allOf(session.setAttributes(changed, FileSession::Attributes::ExactMode));
        });
    });
    dialog->open();
}

// It belongs to the desk, so that closing the tab does not break it off.
void FileActions::change(const std::function<Result<Done>(FileSession &)> &work, const std::function<void()> &onSuccess)
{
    m_pane.prompt().hide();
    m_pane.browser()
        .run<Done>(&m_desk, work)
        ->then([self = QPointer(this), desk = &m_desk, system = m_pane.system(), onSuccess](const Result<Done> &done) {
            if (self && !done) {
                self->complain(done.error().text());
            } else if (self && onSuccess) {
                onSuccess();
            }
            desk->noteChanged(system);
        });
}

void FileActions::complain(const QString &text)
{
    m_pane.prompt().present("failed", Tone::Bad, {}, text);
    m_pane.prompt().addDismissButton();
}

} // namespace Podhatch
