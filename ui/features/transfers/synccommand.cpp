#include "core/base/tr.h"
#include "ui/commands/desk.h"
#include "ui/features/transfers/syncdialog.h"
#include "ui/features/transfers/syncwatchrow.h"

namespace Podhatch {

namespace {

void startSync(Desk &desk, const CopyRequest &request, const Consent &consent, bool keepsWatching)
{
    Transfer *first = desk.files().queue().add(request, consent);
    if (!keepsWatching)
        return;
    auto *row = new SyncWatchRow(*first, TransferRecord::folderIn(desk.workspace().settingsFolder()));
    QObject::connect(row, &SyncWatchRow::synced, &desk, [&desk, to = request.to] { desk.files().noteChanged(to); });
    desk.addRow(row);
}

void previewSync(Desk &desk, const Subject &subject)
{
    const FileSelection &from = subject.shownFolder;
    const FileSelection &to = subject.otherFolder;
    auto *dialog = new SyncDialog({from.system, from.paths, to.system, to.paths.first()}, desk.windowFor(subject));
    QObject::connect(dialog, &SyncDialog::confirmed, &desk,
                     [&desk](const CopyRequest &request, const Consent &consent, bool keepsWatching) {
                         startSync(desk, request, consent, keepsWatching);
                     });
    dialog->open();
}

} // namespace

Command syncCommand()
{
    return {
        .id = "files.sync",
        .scope = Scope::Files,
        .text = Tr::tr("Sync to the other pane…"),
        .icon = "sync",
        .keys = "F9",
        .needs = Need::Folder | Need::OtherFolder,
        .run = previewSync,
    };
}

} // namespace Podhatch
