#include "core/base/tr.h"
#include "ui/commands/desk.h"
#include "ui/features/mounts/mountdialog.h"
#include "ui/features/mounts/mountrow.h"

namespace Podhatch {

namespace {

// Like a shell, it is for the selected folder, if exactly one is selected.
void offerMount(Desk &desk, const Subject &subject)
{
    auto *dialog =
        new MountDialog(subject.shownFolder.system, subject.folder,
                        StagingJournal::folderIn(desk.workspace().settingsFolder()), desk.windowFor(subject));
    QObject::connect(dialog, &MountDialog::mounted, &desk, [&desk](Mount *mount) { desk.addRow(new MountRow(mount)); });
    dialog->open();
}

} // namespace

Command mountCommand()
{
    return {
        .id = "files.mount",
        .scope = Scope::Files,
        .text = Tr::tr("Mount as a folder…"),
        .icon = "volume",
        .keys = "Ctrl+M",
        .needs = Need::Folder | Need::Container,
        .run = offerMount,
    };
}

} // namespace Podhatch
