#include "core/transfer/sync/overlap.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

namespace Podhatch {

static Error foldersOverlap()
{
    return {Error::Kind::File, Tr::tr("One of the two folders is inside the other, so they cannot be synced.")};
}

OverlapCheck::OverlapCheck(const CopyRequest &request, Crossing &crossing)
    : m_request(request)
    , m_crossing(crossing)
{
}

Result<Done> OverlapCheck::begin()
{
    if (!m_request.sync)
        return Done();
    if (m_request.from->isSameAs(*m_request.to))
        return compareRealPaths();
    if (m_request.from->isLocal() || m_request.to->isLocal() || m_request.sync->dryRun)
        return Done();
    const auto rootAt = [](FileSession &session, const QByteArray &path) -> Result<FileEntry> {
        const Result<QByteArray> located = session.locate(path);
        const Result<FileEntry> entry = located ? session.stat(*located, FileSession::Links::Follow) : located.error();
        return entry ? Result(entry->named(*located)) : entry;
    };
    const Result<Done> looked = m_crossing.attempt([&]() -> Result<Done> {
        const Result<FileEntry> source = rootAt(m_crossing.from(), m_request.sources.first());
        Result<FileEntry> destination = source ? rootAt(m_crossing.to(), m_request.destination) : source;
        const bool isNew = source && !destination && destination.error().kind == Error::Kind::NotFound;
        if (isNew)
            destination = rootAt(m_crossing.to(), FilePath::parent(m_request.destination));
        if (!destination)
            return destination.error();
        m_source = *source;
        m_destination = *destination;
        if (isNew && source->inode != 0 && source->inode == destination->inode)
            m_suspects.append({source->name, destination->name, source->changed == destination->changed});
        return Done();
    });
    return looked || !looked.error().concernsOnePath() ? looked : Done(); // The planner says what is wrong with a path.
}

Result<Done> OverlapCheck::compareRealPaths()
{
    QByteArrayList ends{m_request.sources.first(), m_request.destination};
    for (QByteArray &end : ends) {
        const Result<QByteArray> real = m_crossing.attempt([&] { return m_crossing.to().realPath(end); });
        if (!real && !real.error().concernsOnePath())
            return real.error();
        end = FilePath::withSlash(real ? *real : FilePath::cleaned(end));
    }
    if (ends.first().startsWith(ends.last()) || ends.last().startsWith(ends.first()))
        return foldersOverlap();
    return Done();
}

// A device's number differs from one machine to the next, so only the inode's counts.
void OverlapCheck::note(Crossing::Side side, const QByteArray &folder, const FolderContent &content)
{
    if (!m_source)
        return;
    const bool isSource = side == Crossing::Side::From;
    const FileEntry &other = isSource ? *m_destination : *m_source;
    if (!isSource)
        m_unseen.remove(folder);
    for (const FileEntry &entry : content.entries) {
        if (entry.type != FileEntry::Type::Folder)
            continue;
        const QByteArray path = FilePath::join(folder, entry.name);
        if (!isSource && m_request.sync->deleteExtra
            && !m_request.sync->excludes.matches(path.mid(FilePath::withSlash(m_destination->name).size()), true))
            m_unseen.insert(path);
        if (entry.inode != 0 && entry.inode == other.inode)
            m_suspects.append(
                {isSource ? path : other.name, isSource ? other.name : path, entry.changed == other.changed});
    }
}

Result<Done> OverlapCheck::finish()
{
    Result<Done> step = walkUnseen();
    for (qsizetype index = 0; step && index < m_suspects.size(); ++index)
        step = clear(m_suspects[index]);
    return step;
}

// The source may lie deep inside a folder that is to be deleted.
Result<Done> OverlapCheck::walkUnseen()
{
    for (qsizetype seen = 0; !m_unseen.isEmpty();) {
        const QByteArrayList level = m_unseen.values();
        if ((seen += level.size()) > FileSession::maximumEntries)
            return Error(
                Error::Kind::File,
                Tr::tr("The destination has more than the limit of %1 folders.").arg(FileSession::maximumEntries));
        const auto contents = m_crossing.collect(
            level, Crossing::costOfFolder, [this](const QByteArrayList &some) { return m_crossing.to().list(some); });
        if (!contents)
            return contents.error();
        for (qsizetype index = 0; index < level.size(); ++index)
            note(Crossing::Side::To, level[index], contents->at(index) ? *contents->at(index) : FolderContent());
    }
    return Done();
}

// Two pods of one image have the same numbers for folders of their own, and so has a cloned volume. A mark that is made
// at the destination tells.
Result<Done> OverlapCheck::clear(const Suspect &suspect)
{
    const QByteArray id = FilePath::newStagingId();
    const QByteArray mark = FilePath::staging(suspect.atDestination, id);
    const Result<Done> made =
        m_crossing.attempt([&] { return m_crossing.to().makeFolders({mark}, FileSession::Access::Private); });
    if (!made && made.error().concernsOnePath())
        return suspect.isAlike ? Result<Done>(FilePath::asIfInPlace(made.error(), mark)) : Done();
    const auto seen =
        made ? m_crossing.lookAt(Crossing::Side::From, {FilePath::staging(suspect.atSource, id)}) : made.error();
    Result<Done> removed = m_crossing.cleanUp({mark});
    if (!seen)
        return FilePath::asIfInPlace(seen.error(), mark);
    return seen->first() ? foldersOverlap() : removed;
}

} // namespace Podhatch
