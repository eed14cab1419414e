#include "core/filetools/treesize.h"

#include "core/base/tr.h"
#include "core/filetools/treewalk.h"

namespace Podhatch {

namespace {

void countInto(TreeSize &size, const Result<FileEntry> &entry, bool isRepeat)
{
    constexpr qint64 largest = qint64(1) << 61;
    if (!entry) {
        size.isComplete = false;
    } else if (entry->type == FileEntry::Type::Folder) {
        size.folders += entry->name.isEmpty() ? 0 : 1;
    } else if (entry->type == FileEntry::Type::File) {
        ++size.files;
        size.bytes = std::min(size.bytes + (isRepeat ? 0 : std::min(entry->size, largest)), largest);
    }
}

Result<Measurement> measure(Errand &errand, const QByteArrayList &paths, const Teller<TreeSize> &tell)
{
    Measurement measurement;
    QSet<std::pair<quint64, quint64>> seen;
    QSet<std::pair<qsizetype, std::pair<quint64, quint64>>> seenByRoot;
    for (TreeWalk walk(errand, paths, FileSession::Links::Keep); !walk.atEnd();) {
        const Result<QList<TreeWalk::Step>> steps = walk.next();
        if (!steps)
            return steps.error();
        for (const TreeWalk::Step &step : *steps) {
            const bool hasIdentity = step.entry && step.entry->inode != 0;
            const auto identity = hasIdentity ? std::pair(step.entry->device, step.entry->inode)
                                              : std::pair<quint64, quint64>();
            countInto(measurement.total, step.entry, hasIdentity && seen.contains(identity));
            countInto(measurement.byPath[paths.at(step.root)], step.entry,
                      hasIdentity && seenByRoot.contains({step.root, identity}));
            seen.insert(identity);
            seenByRoot.insert({step.root, identity});
            if (!step.entry)
                measurement.gaps.add(step.entry.error().message);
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

Job<Measurement> *measureFiles(const FileSystemPtr &system, const QByteArrayList &paths,
                               const Teller<TreeSize> &listener, QObject *owner)
{
    return runTelling<Measurement, TreeSize>(owner, listener,
                                             [system, paths](Worker &worker, const Teller<TreeSize> &tell) {
                                                 Errand errand(system, nullptr, FileSystem::Check::SizeOnly, worker);
                                                 return measure(errand, paths, tell);
                                             });
}

} // namespace Podhatch
