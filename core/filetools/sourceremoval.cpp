#include "core/filetools/sourceremoval.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/filetools/treewalk.h"
#include "core/platform/disk.h"

#include <QMap>

namespace Podhatch {

namespace {

class SourceRemover
{
public:
    SourceRemover(const CopyRequest &request, const CopyResult &result, const Worker &worker)
        : m_request(request)
        , m_errand(request.from, request.to, FileSystem::Check::Checksum, worker)
        , m_crossing(m_errand.crossing())
    {
        for (const PathResult &path : result.paths) {
            if (!path.savedAs.isEmpty())
                m_renamed.insert(path.path, path.savedAs);
        }
    }

    Result<Gaps> run()
    {
        const Result<Done> apart = checkFoldersDiffer();
        const Result<Steps> sources = apart ? walkSources() : apart.error();
        Result<Done> step = sources ? matchWithCopies(*sources) : sources.error();
        if (step)
            step = compareContents();
        const int interruptions = m_crossing.interruptions();
        if (step)
            step = checkUnchanged(*sources);
        return step ? removeTheRest(interruptions) : step.error();
    }

private:
    using Steps = QList<TreeWalk::Step>;

    Result<Steps> walkSources() { return TreeWalk(m_errand, m_request.sources, FileSession::Links::Follow).all(); }

    void keep(qsizetype root, const QString &reason)
    {
        if (!m_kept.contains(root))
            m_kept.insert(root, reason);
    }

    QByteArray copyIn(const QByteArray &folder, const QByteArray &source) const
    {
        const QByteArray path = FilePath::join(folder, FilePath::name(source));
        return m_renamed.value(path, path);
    }

    // Two containers may share a volume, and two contexts a cluster. A new name at one end then shows at the other.
    Result<Done> checkFoldersDiffer()
    {
        const QByteArray id = FilePath::newStagingId();
        const QByteArray mark = FilePath::staging(m_request.destination, id);
        QSet<QByteArray> reflections;
        for (const QByteArray &source : m_request.sources)
            reflections.insert(FilePath::staging(FilePath::parent(source), id));
        const Result<Done> made =
            m_crossing.attempt([&] { return m_crossing.to().makeFolders({mark}, FileSession::Access::Private); });
        const auto seen = made ? m_crossing.lookAt(Crossing::Side::From, reflections.values()) : made.error();
        const Result<Done> removed = m_crossing.cleanUp({mark});
        if (!seen)
            return FilePath::asIfInPlace(seen.error(), mark);
        for (const Result<FileEntry> &reflection : *seen) {
            if (reflection)
                return Error(Error::Kind::File, Tr::tr("Both places show the same folder, so there is only one copy."));
            if (reflection.error().kind != Error::Kind::NotFound)
                return reflection.error();
        }
        return removed;
    }

    Result<Done> matchWithCopies(const Steps &sources)
    {
        QByteArrayList roots;
        for (const QByteArray &source : m_request.sources)
            roots.append(copyIn(m_request.destination, source));
        const Result<Steps> found = TreeWalk(m_errand, roots, FileSession::Links::Keep, Crossing::Side::To).all();
        if (!found)
            return found.error();
        QHash<QByteArray, const FileEntry *> copies;
        QSet<std::pair<quint64, qint64>> identities; // A device's number differs from one machine to the next.
        for (const TreeWalk::Step &step : *found) {
            if (step.entry) {
                copies.insert(step.path, &*step.entry);
                identities.insert({step.entry->inode, step.entry->changed});
            }
        }

        QHash<std::pair<qsizetype, QByteArray>, QByteArray> folders; // The copy of each, by its root and path.
        for (const TreeWalk::Step &step : sources) {
            if (!step.entry) {
                keep(step.root, step.entry.error().message);
                continue;
            }
            const FileEntry &source = *step.entry;
            const QByteArray path = source.name.isEmpty()
                                      ? roots.at(step.root)
                                      : copyIn(folders.value({step.root, FilePath::parent(step.path)}), step.path);
            if (source.type == FileEntry::Type::Folder)
                folders.insert({step.root, step.path}, path);
            if (identities.contains({source.inode, source.changed}))
                keep(step.root, Tr::tr("%1 is part of the destination too.").arg(FilePath::display(step.path)));
            else if (const QString fault = faultOfCopy(source, copies.value(path)); !fault.isEmpty())
                keep(step.root, fault.arg(FilePath::display(step.path)));
            else
                noteCopy(step, path);
        }
        return Done();
    }

    // With %1 for the source.
    static QString faultOfCopy(const FileEntry &source, const FileEntry *copy)
    {
        if (!copy || source.type == FileEntry::Type::Other)
            return Tr::tr("%1 has no copy at the destination.");
        const bool isAlike = copy->type == source.type && copy->linkTarget == source.linkTarget
                          && (source.type != FileEntry::Type::File || copy->size == source.size)
                          && (source.type != FileEntry::Type::Link || !source.linkTarget.isEmpty());
        return isAlike ? QString() : Tr::tr("%1 differs from what is at the destination.");
    }

    void noteCopy(const TreeWalk::Step &step, const QByteArray &copy)
    {
        // Otherwise a power cut could lose both.
        if (const Disk::Fault fault = m_request.to->isLocal() ? Disk::flush(copy) : Disk::Fault())
            keep(step.root, Tr::tr("Cannot write %1: %2.").arg(FilePath::display(copy), fault.text()));
        if (step.entry->type != FileEntry::Type::File)
            return;
        m_twins.append({step.path, copy, step.entry->size});
        m_rootOfTwins.append(step.root);
    }

    Result<Done> compareContents()
    {
        const bool hasChecksums = m_crossing.sharedChecksum() != Checksum::Kind::None;
        const Result<QList<bool>> same = hasChecksums ? m_crossing.areSame(m_twins) : compareByReading();
        if (!same)
            return same.error();
        for (qsizetype i = 0; i < m_twins.size(); ++i) {
            if (!same->at(i))
                keep(
                    m_rootOfTwins.at(i),
                    Tr::tr("%1 differs from what is at the destination.").arg(FilePath::display(m_twins.at(i).source)));
        }
        return Done();
    }

    Result<QList<bool>> compareByReading()
    {
        QList<bool> same;
        for (const Crossing::Twins &twins : std::as_const(m_twins)) {
            const Result<QByteArray> source = m_errand.digest(Crossing::Side::From, twins.source, twins.size);
            const Result<QByteArray> copy =
                source ? m_errand.digest(Crossing::Side::To, twins.copy, twins.size) : source;
            if (!copy)
                return copy.error();
            same.append(*source == *copy);
        }
        return same;
    }

    // Comparing takes time, in which a program may have written to the source.
    Result<Done> checkUnchanged(const Steps &before)
    {
        const Result<Steps> now = walkSources();
        if (!now)
            return now.error();
        QHash<QByteArray, const FileEntry *> known;
        for (const TreeWalk::Step &step : before) {
            if (step.entry)
                known.insert(step.path, &*step.entry);
        }
        const auto state = [](const FileEntry &entry) {
            return std::tie(entry.type, entry.inode, entry.size, entry.modified, entry.changed);
        };
        for (const TreeWalk::Step &step : *now) {
            const FileEntry *old = known.value(step.path);
            if (!step.entry)
                keep(step.root, step.entry.error().message);
            else if (!old || state(*old) != state(*step.entry))
                keep(step.root, Tr::tr("%1 has changed since it was copied.").arg(FilePath::display(step.path)));
        }
        return Done();
    }

    Result<Gaps> removeTheRest(int interruptions)
    {
        Gaps gaps;
        QByteArrayList paths;
        for (qsizetype root = 0; root < m_request.sources.size(); ++root) {
            if (m_kept.contains(root))
                gaps.add(m_kept.value(root));
            else
                paths.append(m_request.sources.at(root));
        }
        const Result<PathErrors> errors = m_crossing.attempt([&]() -> Result<PathErrors> {
            if (m_crossing.interruptions() != interruptions) // The last look is too long ago.
                return Error(Error::Kind::Changed,
                             Tr::tr("The connection broke just as the source was to be deleted."));
            return m_crossing.from().remove(paths);
        });
        if (!errors)
            return errors.error();
        for (const PathError &failed : *errors)
            gaps.add(failed.error.message);
        return gaps;
    }

    const CopyRequest m_request;
    Errand m_errand;
    Crossing &m_crossing;
    QHash<QByteArray, QByteArray> m_renamed;
    QMap<qsizetype, QString> m_kept; // The first reason, by source.
    QList<Crossing::Twins> m_twins;
    QList<qsizetype> m_rootOfTwins;
};

} // namespace

Job<Gaps> *removeCopiedSources(const Permit &permit, const CopyRequest &request, const CopyResult &result,
                               QObject *owner)
{
    if (const Result<Done> covered = mayChange(permit, *request.from, Risk::Loss); !covered)
        return Job<Gaps>::finished(covered.error(), owner);
    // It briefly makes a folder at the destination.
    const Result<Permit> toMark = Guard::permit(request.to->cluster(), Risk::None);
    if (const Result<Done> allowed = toMark ? request.to->allowChange() : toMark.error(); !allowed)
        return Job<Gaps>::finished(allowed.error(), owner);
    return runOnWorker<Gaps>(
        owner, [request, result](Worker &worker) { return SourceRemover(request, result, worker).run(); });
}

} // namespace Podhatch
