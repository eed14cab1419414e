#include "core/base/tr.h"
#include "core/containerfiles/containerfilesystem.h"
#include "ui/commands/commandids.h"
#include "ui/commands/containermenu.h"
#include "ui/commands/desk.h"
#include "ui/features/files/fileactions.h"
#include "ui/features/files/filepane.h"
#include "ui/features/files/filestab.h"
#include "ui/features/files/panebar.h"
#include "ui/features/files/placesmenu.h"

#include <QLineEdit>

namespace Podhatch {

namespace {

void openFiles(Desk &desk, const Subject &subject)
{
    if (subject.containers.size() > 1) {
        desk.warn({Error::Kind::Invalid, Tr::tr("The tab that has the focus is about several pods."),
                   Tr::tr("Select a pod in the table, and press the key there.")});
        return;
    }
    chooseContainer(subject, [&desk, subject](const ContainerRef &container) {
        const auto system = std::make_shared<ContainerFileSystem>(subject.cluster, container);
        auto *tab = new FilesTab(desk, system);
        desk.openTab(tab, "folder", tab->windowTitle(), system->longTitle());
        if (!subject.folder.isEmpty())
            tab->containerPane().browse(subject.folder);
        if (!subject.files.paths.isEmpty())
            tab->containerPane().offerToReceive(subject.files);
    });
}

} // namespace

Command filesCommand()
{
    return {
        .id = CommandId::files,
        .scope = Scope::Objects,
        .text = Tr::tr("Files"),
        .icon = "folder",
        .keys = "Ctrl+Shift+E",
        .button = "filesButton",
        .followsFocus = true,
        .appliesTo = Applies::toPods,
        .needs = Need::Single,
        .run = openFiles,
    };
}

CommandGroup FileActions::sendingCommands()
{
    return {
        {.id = sendId,
         .scope = Scope::Files,
         .text = tr("Copy to the other pane"),
         .icon = "copy",
         .keys = "F5",
         .button = "sendButton",
         .needs = Need::Selection | Need::OtherFolder,
         .run =
             [](Desk &desk, const Subject &subject) {
                 desk.files().copy(subject.files, subject.otherFolder.system, subject.otherFolder.paths.first());
             }},
        {.id = "files.download",
         .scope = Scope::Files,
         .text = tr("Download to…"),
         .icon = "download",
         .keys = "Ctrl+S",
         .needs = Need::Selection | Need::Container,
         .run = on<FileActions>([](FileActions &actions) { actions.download(); })},
        {.id = "files.upload",
         .scope = Scope::Files,
         .text = tr("Upload…"),
         .icon = "upload",
         .keys = "Ctrl+U",
         .needs = Need::Folder | Need::Container,
         .run = on<FileActions>([](FileActions &actions) { actions.upload(false); })},
        {.id = "files.uploadFolder",
         .scope = Scope::Files,
         .text = tr("Upload a folder…"),
         .keys = "Ctrl+Alt+U",
         .needs = Need::Folder | Need::Container,
         .run = on<FileActions>([](FileActions &actions) { actions.upload(true); })},
    };
}

CommandGroup FileActions::clipboardCommands()
{
    return {
        {.id = "files.copy",
         .scope = Scope::Files,
         .text = tr("Copy"),
         .icon = "copy",
         .keys = "Ctrl+C",
         .needs = Need::Selection,
         .run = on<FileActions>([](FileActions &actions) { actions.copyToClipboard(); })},
        {.id = "files.paste",
         .scope = Scope::Files,
         .text = tr("Paste"),
         .keys = "Ctrl+V",
         .needs = Need::Folder,
         .run = on<FileActions>([](FileActions &actions) { actions.paste(); })},
    };
}

CommandGroup FileActions::changingCommands()
{
    return {
        {.id = "files.newFolder",
         .scope = Scope::Files,
         .text = tr("New folder"),
         .icon = "add",
         .keys = "F7",
         .needs = Need::Folder,
         .run = on<FileActions>([](FileActions &actions) { actions.makeFolder(); })},
        {.id = "files.rename",
         .scope = Scope::Files,
         .text = tr("Rename"),
         .keys = "F2",
         .needs = Need::Single,
         .run = on<FileView>([](FileView &view) { view.edit(view.selectionModel()->selection().first().topLeft()); })},
        {.id = "files.permissions",
         .scope = Scope::Files,
         .text = tr("Permissions…"),
         .icon = "lock",
         .keys = "Alt+Return",
         .needs = Need::Selection,
         .run = on<FileActions>([](FileActions &actions) { actions.changePermissions(); })},
        {.id = "files.delete",
         .scope = Scope::Files,
         .text = tr("Delete…"),
         .icon = "delete",
         .keys = "Del",
         .needs = Need::Selection,
         .run = on<FileActions>([](FileActions &actions) { actions.confirmDelete(); })},
    };
}

CommandGroup FilePane::commands()
{
    return {
        {.id = "files.refresh",
         .scope = Scope::Files,
         .text = tr("Refresh"),
         .icon = "refresh",
         .keys = "Ctrl+R",
         .run = on<FilePane>([](FilePane &pane) { pane.refresh(); })},
        {.id = "files.hidden",
         .scope = Scope::Files,
         .text = tr("Show hidden files"),
         .keys = "Ctrl+H",
         .isChecked = false,
         .run = on<FilePane>([](FilePane &pane, bool shows) { pane.model().setShowsHidden(shows); })},
        {.id = "files.filter",
         .scope = Scope::Files,
         .text = tr("Filter"),
         .keys = "Ctrl+F",
         .isInMenu = false,
         .run = on<FilePane>([](FilePane &pane) { pane.m_filter->setFocus(Qt::ShortcutFocusReason); })},
        {.id = "files.otherPane",
         .scope = Scope::Files,
         .text = tr("Go to the other pane"),
         .keys = "F6",
         .isInMenu = false,
         .run = on<FilePane>([](FilePane &pane) { pane.other()->setFocus(); })},
    };
}

CommandGroup PaneBar::commands()
{
    return {
        {.id = "files.back",
         .scope = Scope::Files,
         .text = tr("Back"),
         .icon = "back",
         .keys = "Alt+Left",
         .isInMenu = false,
         .run = on<PaneBar>([](PaneBar &bar) { bar.step(-1); })},
        {.id = "files.forward",
         .scope = Scope::Files,
         .text = tr("Forward"),
         .icon = "forward",
         .keys = "Alt+Right",
         .isInMenu = false,
         .run = on<PaneBar>([](PaneBar &bar) { bar.step(1); })},
        {.id = "files.up",
         .scope = Scope::Files,
         .text = tr("Parent folder"),
         .icon = "up",
         .keys = "Alt+Up; Backspace",
         .isInMenu = false,
         .run = on<PaneBar>([](PaneBar &bar) { bar.goUp(); })},
        {.id = "files.path",
         .scope = Scope::Files,
         .text = tr("Edit the path"),
         .keys = "Ctrl+L",
         .isInMenu = false,
         .run = on<PaneBar>([](PaneBar &bar) { bar.editPath(); })},
        {.id = "files.bookmark",
         .scope = Scope::Files,
         .text = tr("Bookmark this folder"),
         .keys = "Ctrl+D",
         .isInMenu = false,
         .run = on<PlacesMenu>([](PlacesMenu &places) { places.toggleBookmark(); })},
    };
}

} // namespace Podhatch
