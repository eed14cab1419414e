#include "core/filetools/treesize.h"

#include "core/base/tr.h"
#include "core/filetools/treewalk.h"

namespace Podhatch {

namespace {

void countInto(TreeSize &size, const FileEntry &entry, bool isRepeat)
{
    constexpr qint64 largest = qint64(1) << 61;
    if (entry.type == FileEntry::Type::Folder) {
        size.folders += entry.name.isEmpty() ? 0 : 1;
    } else if (entry.type == FileEntry::Type::File) {
        ++size.files;
        size.bytes = std::min(size.bytes + (isRepeat ? 0 : std::min(entry.size, largest)), largest);
    }
}

Result<Measurement> measure(Errand &errand, const QByteArrayList &paths, FileSession::Links links,
                            const Teller<TreeSize> &tell)
{
    Measurement measurement;
    QMultiHash<std::pair<quint64, quint64>, qsizetype> counted; // The roots, by device and inode.
    for (TreeWalk walk(errand, paths, links); !walk.atEnd();) {
        const Result<QList<TreeWalk::Step>> steps = walk.next();
        if (!steps)
            return steps.error();
        for (const TreeWalk::Step &step : *steps) {
            TreeSize &ofRoot = measurement.byPath[paths.at(step.root)];
            if (!step.entry) {
                measurement.gaps.add(step.entry.error().message);
                measurement.total.isComplete = ofRoot.isComplete = false;
                continue;
            }
            const std::pair identity(step.entry->device, step.entry->inode);
            const bool isKnownToRoot = counted.contains(identity, step.root);
            countInto(measurement.total, *step.entry, counted.contains(identity));
            countInto(ofRoot, *step.entry, isKnownToRoot);
            if (!isKnownToRoot && step.entry->inode != 0)
                counted.insert(identity, step.root);
        }
        if (errand.isTimeForNews())
            tell(measurement.total);
    }
    return measurement;
}

} // namespace

QString TreeSize::text() const
{
    const QString ofFiles = files == 1 ? Tr::tr("1 file") : Tr::tr("%L1 files").arg(files);
    if (folders == 0)
        return Tr::tr("%1 in %2").arg(formatSize(bytes), ofFiles);
    return Tr::tr("%1 in %2 and %3")
        .arg(formatSize(bytes), ofFiles, folders == 1 ? Tr::tr("1 folder") : Tr::tr("%L1 folders").arg(folders));
}

Job<Measurement> *measureFiles(const FileSystemPtr &system, const QByteArrayList &paths, FileSession::Links links,
                               const Teller<TreeSize> &listener, QObject *owner)
{
    return runTelling<Measurement, TreeSize>(owner, listener,
                                             [system, paths, links](Worker &worker, const Teller<TreeSize> &tell) {
                                                 Errand errand(system, nullptr, FileSystem::Check::SizeOnly, worker);
                                                 return measure(errand, paths, links, tell);
                                             });
}

} // namespace Podhatch
