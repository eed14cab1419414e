#include "core/base/tr.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/leasedfiles/leasedfilesystem.h"
#include "ui/commands/commandids.h"
#include "ui/commands/containermenu.h"
#include "ui/commands/desk.h"
#include "ui/features/files/filepane.h"
#include "ui/features/files/filestab.h"
#include "ui/features/files/panebar.h"
#include "ui/features/files/placesmenu.h"

#include <QLineEdit>

namespace Podhatch {

namespace {

void openFilesOf(Desk &desk, const Subject &subject, const FileSystemPtr &system)
{
    auto *tab = new FilesTab(desk, system);
    desk.openTab(tab, "folder", tab->windowTitle(), system->longTitle());
    if (!subject.folder.isEmpty())
        tab->containerPane().browse(subject.folder);
    if (!subject.files.paths.isEmpty())
        tab->containerPane().offerToReceive(subject.files);
}

void openFiles(Desk &desk, const Subject &subject)
{
    if (const ObjectRef &object = subject.objects.first(); subject.system || LeasedFileSystem::serves(object.kind)) {
        openFilesOf(desk, subject, subject.system ? subject.system : std::make_shared<LeasedFileSystem>(object));
        return;
    }
    if (subject.containers.size() > 1) {
        desk.warn({Error::Kind::Invalid, Tr::tr("The tab that has the focus is about several pods."),
                   Tr::tr("Select a pod in the table, and press the key there.")});
        return;
    }
    chooseContainer(subject, [&desk, subject](const ContainerRef &container) {
        openFilesOf(desk, subject, std::make_shared<ContainerFileSystem>(subject.cluster, container));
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
        .appliesTo = [](const ResourceKind &kind) { return kind.isPods() || LeasedFileSystem::serves(kind); },
        .needs = Need::Single,
        .run = openFiles,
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
