#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/filetools/treesize.h"
#include "ui/features/files/filepane.h"
#include "ui/kit/notice.h"

#include <QPushButton>

namespace Podhatch {

namespace {

void showMeasurement(FilePane &pane, const QString &name, const Measurement &measurement)
{
    pane.model().addFolderSizes(measurement.byPath);
    if (measurement.gaps.count == 0)
        pane.prompt().present("folder", Tone::Accent, {}, Tr::tr("%1: %2.").arg(name, measurement.total.text()));
    else
        pane.prompt().present("warning", Tone::Warning, {},
                              Tr::tr("%1: at least %2.").arg(name, measurement.total.text()), measurement.gaps.text(2));
    pane.prompt().addDismissButton();
}

// Without a selection it takes each entry of the folder, so that the list then shows where the room has gone.
void measureIn(FilePane &pane)
{
    QByteArrayList paths = pane.view().selectedFiles().paths;
    const bool isWholeFolder = paths.isEmpty();
    const QString name = isWholeFolder ? Tr::tr("This folder") : FilePath::displayNames(paths);
    qint64 uncountedFolders = 0;
    if (isWholeFolder) {
        for (const FileEntry &entry : pane.model().allEntries()) {
            paths.append(FilePath::join(pane.folder(), entry.name));
            uncountedFolders += entry.type == FileEntry::Type::Folder ? 1 : 0;
        }
        for (const PathError &unknown : pane.model().listing().unexamined)
            paths.append(FilePath::join(pane.folder(), unknown.path));
    }

    // The work goes with this label, when the prompt gets another message.
    Notice &prompt = pane.prompt();
    auto *soFar = (new TextLabel({}, Tone::Muted))->elided();
    prompt.present("waiting", Tone::Accent, {}, Tr::tr("Measuring…"));
    prompt.setExtra(soFar);
    soFar->show();
    const auto tell = [soFar](const TreeSize &size) { soFar->setText(size.text()); };
    const auto finish = [&pane, soFar, name, uncountedFolders](Result<Measurement> measurement) {
        if (!soFar->isVisibleTo(&pane))
            return;
        if (!measurement) {
            pane.complain(measurement.error().text());
            return;
        }
        measurement->total.folders += uncountedFolders;
        showMeasurement(pane, name, *measurement);
    };
    const auto links = isWholeFolder ? FileSession::Links::Keep : FileSession::Links::Follow;
    const QPointer<QObject> job = measureFiles(pane.system(), paths, links, tell, soFar)->then(finish);
    QObject::connect(prompt.addDismissButton(Tr::tr("Cancel")), &QPushButton::clicked, soFar, [job] { delete job; });
}

} // namespace

Command measureFilesCommand()
{
    return {
        .id = "files.measure",
        .scope = Scope::Files,
        .text = Tr::tr("Calculate the size"),
        .icon = "volume",
        .keys = "Alt+S",
        .submenu = Tr::tr("Examine"),
        .needs = Need::Folder,
        .run = on<FilePane>(measureIn),
    };
}

} // namespace Podhatch
