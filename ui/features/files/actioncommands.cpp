#include "core/base/tr.h"
#include "ui/commands/desk.h"
#include "ui/features/files/fileactions.h"
#include "ui/features/files/fileview.h"

namespace Podhatch {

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
        {.id = "files.move",
         .scope = Scope::Files,
         .text = tr("Move to the other pane…"),
         .keys = "Shift+F5",
         .needs = Need::Selection | Need::OtherFolder,
         .run = on<FileActions>([](FileActions &actions) { actions.confirmMove(); })},
        {.id = "files.upload",
         .scope = Scope::Files,
         .text = tr("Upload…"),
         .icon = "upload",
         .keys = "Ctrl+U",
         .submenu = Tr::tr("Transfer"),
         .needs = Need::Folder | Need::Container,
         .run = on<FileActions>([](FileActions &actions) { actions.upload(false); })},
        {.id = "files.uploadFolder",
         .scope = Scope::Files,
         .text = tr("Upload a folder…"),
         .keys = "Ctrl+Alt+U",
         .submenu = Tr::tr("Transfer"),
         .needs = Need::Folder | Need::Container,
         .run = on<FileActions>([](FileActions &actions) { actions.upload(true); })},
        {.id = "files.download",
         .scope = Scope::Files,
         .text = tr("Download to…"),
         .icon = "download",
         .keys = "Ctrl+S",
         .submenu = Tr::tr("Transfer"),
         .needs = Need::Selection | Need::Container,
         .run = on<FileActions>([](FileActions &actions) { actions.download(); })},
    };
}

CommandGroup FileActions::clipboardCommands()
{
    return {
        {.id = "files.cut",
         .scope = Scope::Files,
         .text = tr("Cut"),
         .keys = "Ctrl+X",
         .submenu = tr("Clipboard"),
         .needs = Need::Selection,
         .run = on<FileActions>([](FileActions &actions) { actions.copyToClipboard(true); })},
        {.id = "files.copy",
         .scope = Scope::Files,
         .text = tr("Copy"),
         .icon = "copy",
         .keys = "Ctrl+C",
         .submenu = tr("Clipboard"),
         .needs = Need::Selection,
         .run = on<FileActions>([](FileActions &actions) { actions.copyToClipboard(false); })},
        {.id = "files.paste",
         .scope = Scope::Files,
         .text = tr("Paste"),
         .keys = "Ctrl+V",
         .submenu = tr("Clipboard"),
         .needs = Need::Folder,
         .run = on<FileActions>([](FileActions &actions) { actions.paste(); })},
        {.id = "files.copyPath",
         .scope = Scope::Files,
         .text = tr("Copy the path"),
         .keys = "Ctrl+Alt+C",
         .submenu = tr("Clipboard"),
         .needs = Need::Folder,
         .run = on<FileActions>([](FileActions &actions) { actions.copyPaths(); })},
    };
}

CommandGroup FileActions::changingCommands()
{
    return {
        {.id = "files.newFolder",
         .scope = Scope::Files,
         .text = tr("New folder"),
         .icon = "folder",
         .keys = "F7",
         .submenu = tr("New"),
         .needs = Need::Folder,
         .run = on<FileActions>([](FileActions &actions) { actions.make(FileEntry::Type::Folder); })},
        {.id = "files.newFile",
         .scope = Scope::Files,
         .text = tr("New file"),
         .icon = "file",
         .keys = "Shift+F7",
         .submenu = tr("New"),
         .needs = Need::Folder,
         .run = on<FileActions>([](FileActions &actions) { actions.make(FileEntry::Type::File); })},
        {.id = "files.permissions",
         .scope = Scope::Files,
         .text = tr("Permissions…"),
         .icon = "lock",
         .keys = "Alt+Return",
         .submenu = tr("Access"),
         .needs = Need::Selection,
         .run = on<FileActions>([](FileActions &actions) { actions.changePermissions(); })},
        {.id = "files.owner",
         .scope = Scope::Files,
         .text = tr("Owner…"),
         .keys = "Alt+O",
         .submenu = tr("Access"),
         .needs = Need::Selection,
         .run = on<FileActions>([](FileActions &actions) { actions.askForOwner(); })},
        {.id = "files.rename",
         .scope = Scope::Files,
         .text = tr("Rename"),
         .keys = "F2",
         .needs = Need::Single,
         .run = on<FileView>([](FileView &view) { view.edit(view.selectionModel()->selection().first().topLeft()); })},
        {.id = "files.delete",
         .scope = Scope::Files,
         .text = tr("Delete…"),
         .icon = "delete",
         .keys = "Del",
         .needs = Need::Selection,
         .run = on<FileActions>([](FileActions &actions) { actions.confirmDelete(); })},
    };
}

} // namespace Podhatch
