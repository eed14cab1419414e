#include "core/transfer/planner.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/transfer/conflicts.h"
#include "core/transfer/sync/overlap.h"
#include "core/transfer/sync/sparing.h"

namespace Podhatch {

namespace {

using Type = FileEntry::Type;
using Links = FileSession::Links;
using Arrival = PlanItem::Arrival;
using Outcome = PathResult::Outcome;
using FilePath::display;
using FilePath::join;

constexpr int maximumDepth = 512;
constexpr qint64 worthRetiming = qint64(256) << 10;
constexpr quint32 copiedModeBits = 01777; // Never setuid or setgid.

// A source folder whose content is still to be planned.
struct Visit
{
    qsizetype part = 0;
    QByteArray name; // From the part's folder; empty for that folder itself.
    QByteArray source;
    bool merges = false; // It exists at the destination.
    quint64 device = 0;  // There, if so.
    bool isOnlySource = false;
};

// A file that a sync finds at both ends with the same size.
struct Suspect
{
    qsizetype part = 0;
    PlanItem item;
    FileEntry old;
};

Error noFolder(const QByteArray &path)
{
    return {Error::Kind::NotFound, Tr::tr("There is no folder %1.").arg(display(path))};
}

// It belongs to the volume's file system, and not to its user.
bool isLostAndFound(const FileSystem &system, const QByteArray &path)
{
    return system.isOneVolume() && FilePath::cleaned(path) == "/lost+found";
}

class Planner
{
public:
    Planner(const CopyRequest &request, Crossing &crossing, CopyMemory &memory, CopyObserver &observer,
            CopyResult &result)
        : m_request(request)
        , m_crossing(crossing)
        , m_memory(memory)
        , m_observer(observer)
        , m_result(result)
        , m_overlap(request, crossing)
    {
    }

    Result<Plan> run()
    {
        Result<Done> step = m_overlap.begin();
        if (step)
            step = placeSources();
        for (int depth = 0; step && !m_level.isEmpty(); ++depth) {
            if (depth > maximumDepth || m_entries > FileSession::maximumEntries) {
                return Error(Error::Kind::File, Tr::tr("This passes the limit of %1 levels or %2 entries for one copy.")
                                                    .arg(maximumDepth)
                                                    .arg(FileSession::maximumEntries));
            }
            m_crossing.report(CopyProgress::Phase::Scanning);
            step = visit(std::exchange(m_level, {}));
        }
        if (step)
            step = m_overlap.finish();
        if (step)
            step = compareSuspects();
        if (!step)
            return step.error();
        m_plan.parts.removeIf([](const PlanPart &part) { return part.items.isEmpty(); });
        return m_plan;
    }

private:
    Result<Done> placeSources()
    {
        const auto located = m_crossing.attempt([this] { return m_crossing.to().locate(m_request.destination); });
        const auto found = located ? statAtDestination({*located}, Links::Follow) : located.error();
        if (!found)
            return found.error();
        const Result<FileEntry> &destination = found->first();
        if (!destination && destination.error().kind != Error::Kind::NotFound)
            return destination.error();
        const bool intoFolder = destination && destination->type == Type::Folder;
        // /dev/stdout is a link, and renaming onto it would replace it for the whole machine.
        if (destination && !intoFolder
            && (destination->type == Type::Other || FilePath::parent(m_request.destination) == "/dev"))
            return Error(Error::Kind::File, *clashBetween({}, {{}, Type::Other}, m_request.destination));
        if (!intoFolder && m_request.sources.size() > 1)
            return noFolder(m_request.destination);

        const Result<QByteArray> folder = intoFolder ? *located : existingParent();
        Result<QList<PlanItem>> picked = folder ? findSources(*folder, intoFolder) : folder.error();
        if (!picked)
            return picked.error();
        m_plan.parts.append({*folder, {}});
        const Visit top{0, {}, {}, true, intoFolder ? destination->device : 0, m_request.sources.size() == 1};

        QByteArrayList targets;
        QSet<QByteArray> names;
        for (const PlanItem &item : std::as_const(*picked)) {
            targets.append(join(*folder, item.entry.name));
            names.insert(item.entry.name);
        }
        const auto old = statAtDestination(targets, Links::Keep);
        if (!old)
            return old.error();
        for (qsizetype i = 0; i < picked->size(); ++i) {
            const Result<FileEntry> &there = old->at(i);
            if (!there && there.error().kind != Error::Kind::NotFound)
                return there.error();
            if (picked->at(i).entry.name.isEmpty()) {
                m_level.append({0, {}, picked->at(i).source, true, top.device, top.isOnlySource});
            } else if (Result<Done> placed = place(top, picked->at(i), there ? &*there : nullptr, names); !placed) {
                return placed;
            }
        }
        return Done();
    }

    Result<QByteArray> existingParent()
    {
        return m_crossing.attempt([this]() -> Result<QByteArray> {
            Result<QByteArray> parent = m_crossing.to().locate(FilePath::parent(m_request.destination));
            const Result<FileEntry> entry = parent ? m_crossing.to().stat(*parent, Links::Follow) : parent.error();
            if (!entry && entry.error().kind != Error::Kind::NotFound)
                return entry.error();
            return entry && entry->type == Type::Folder ? parent : noFolder(FilePath::parent(m_request.destination));
        });
    }

    // Each with the name that it gets in `folder`; an empty name means that its content goes there.
    Result<QList<PlanItem>> findSources(const QByteArray &folder, bool intoFolder)
    {
        QByteArrayList paths;
        for (const QByteArray &source : m_request.sources) {
            const auto located = m_crossing.attempt([&] { return m_crossing.from().locate(source); });
            if (!located)
                return located.error();
            paths.append(*located);
        }
        m_sourceRoot = FilePath::withSlash(paths.value(0));
        // A link picked by itself gives its content.
        const auto entries = m_crossing.collect(paths, Crossing::costOfPath, [this](const QByteArrayList &some) {
            return m_crossing.from().statAll(some, Links::Follow);
        });
        if (!entries)
            return entries.error();

        QList<PlanItem> items;
        QSet<QByteArray> names;
        for (qsizetype i = 0; i < paths.size(); ++i) {
            QByteArray name = FilePath::name(intoFolder ? m_request.sources[i] : m_request.destination);
            if (!FilePath::isPlainName(name) || (intoFolder && m_request.sync)) // "dir/." means what is in it.
                name.clear();
            Result<FileEntry> entry = checkSource(entries->at(i), m_request.sources[i], intoFolder);
            if (entry && (names.contains(name) || (name.isEmpty() && entry->type != Type::Folder)))
                entry = Error(Error::Kind::File,
                              Tr::tr("%1 would get the same name as another item.").arg(display(m_request.sources[i])));
            if (!entry && paths.size() == 1)
                return entry.error();
            if (entry) {
                names.insert(name);
                items.append({entry->named(name), paths[i]});
            } else {
                note(join(folder, name), Outcome::Failed, entry.error().message);
            }
        }
        return items;
    }

    Result<FileEntry> checkSource(const Result<FileEntry> &entry, const QByteArray &path, bool intoFolder) const
    {
        if (!entry || entry->type == Type::Folder)
            return entry;
        if (entry->type == Type::Other)
            return Error(Error::Kind::File,
                         Tr::tr("%1 is a device, a pipe or a socket, not a file.").arg(display(path)));
        if (m_request.sync)
            return Error(Error::Kind::File, Tr::tr("%1 is not a folder, so it cannot be synced.").arg(display(path)));
        return !intoFolder && m_request.destination.endsWith('/') ? noFolder(m_request.destination) : entry;
    }

    Result<QList<Result<FileEntry>>> statAtDestination(const QByteArrayList &paths, Links links)
    {
        return m_crossing.collect(paths, Crossing::costOfPath,
                                  [&](const QByteArrayList &some) { return m_crossing.to().statAll(some, links); });
    }

    QByteArray targetOf(qsizetype part, const QByteArray &name) const { return join(m_plan.parts[part].folder, name); }

    // A level at a time, which costs a round trip for each.
    Result<Done> visit(const QList<Visit> &level)
    {
        QByteArrayList sources;
        QByteArrayList targets;
        for (const Visit &folder : level) {
            sources.append(folder.source);
            if (folder.merges)
                targets.append(targetOf(folder.part, folder.name));
        }
        const auto fresh = m_crossing.collect(sources, Crossing::costOfFolder, [this](const QByteArrayList &some) {
            return m_crossing.from().list(some);
        });
        auto existing =
            !fresh ? fresh.error()
                   : m_crossing.collect(targets, Crossing::costOfFolder,
                                        [this](const QByteArrayList &some) { return m_crossing.to().list(some); });
        if (!existing)
            return existing.error();

        for (qsizetype i = 0; i < level.size(); ++i) {
            const Visit &folder = level[i];
            const QByteArray target = targetOf(folder.part, folder.name);
            const Result<FolderContent> old = folder.merges ? existing->takeFirst() : FolderContent();
            const Result<FolderContent> &content = old ? fresh->at(i) : old;
            if (!content && folder.isOnlySource)
                return content.error();
            if (!content) {
                if (isLostAndFound(*m_request.from, folder.source) || isLostAndFound(*m_request.to, target))
                    m_result.warnings.append(
                        Tr::tr("Only root can look into lost+found, so its content was left out."));
                else
                    note(target, Outcome::Failed, content.error().message);
                continue;
            }
            m_overlap.note(Crossing::Side::From, folder.source, *content);
            m_overlap.note(Crossing::Side::To, target, *old);
            for (const PathError &unknown : content->unexamined + old->unexamined) {
                if (!isExcluded(join(folder.source, unknown.path), Type::Other))
                    note(join(target, unknown.path), Outcome::Failed, unknown.error.message);
            }
            if (Result<Done> placed = placeChildren(folder, *content, *old); !placed)
                return placed;
        }
        return Done();
    }

    Result<Done> placeChildren(Visit folder, const FolderContent &content, const FolderContent &old)
    {
        folder.isOnlySource = false;
        m_entries += content.entries.size();
        QHash<QByteArray, const FileEntry *> there;
        for (const FileEntry &entry : old.entries)
            there.insert(entry.name, &entry);
        QSet<QByteArray> names;
        for (const FileEntry &entry : folder.merges ? content.entries : QList<FileEntry>())
            names.insert(entry.name);
        // What is there under these names is unknown, so it is not replaced.
        QSet<QByteArray> untouchable;
        for (const PathError &entry : old.unexamined)
            untouchable.insert(entry.path);
        // A pattern for folders also spares one whose name the source uses for a file.
        for (const FileEntry &entry : old.entries) {
            if (isExcluded(join(folder.source, entry.name), entry.type))
                untouchable.insert(entry.name);
        }
        const bool isSourceKnown = std::ranges::all_of(content.unexamined, [&](const PathError &entry) {
            return isExcluded(join(folder.source, entry.path), Type::Other);
        });

        for (const FileEntry &entry : content.entries) {
            if (untouchable.contains(entry.name) || isExcluded(join(folder.source, entry.name), entry.type))
                continue;
            if (entry.type == Type::Folder && FilePath::isStaging(entry.name)) {
                if (entry.name != FilePath::staging({}, m_memory.stagingId))
                    m_result.warnings.append(Tr::tr("%1 holds another copy's partial files, and was left out.")
                                                 .arg(display(join(folder.source, entry.name))));
                continue;
            }
            const PlanItem item{entry.named(join(folder.name, entry.name)), join(folder.source, entry.name)};
            if (Result<Done> placed = place(folder, item, there.value(entry.name), names); !placed)
                return placed;
        }
        if (!m_request.sync || !m_request.sync->deleteExtra || !isSourceKnown)
            return Done();
        for (const FileEntry &entry : old.entries) {
            if (names.contains(entry.name) || untouchable.contains(entry.name) || FilePath::isStaging(entry.name))
                continue;
            if (const QByteArray path = targetOf(folder.part, join(folder.name, entry.name));
                !isLostAndFound(*m_request.to, path))
                m_plan.extra.append(extraOf(entry, path, join(folder.source, entry.name)));
        }
        return Done();
    }

    ExtraEntry extraOf(const FileEntry &entry, const QByteArray &path, const QByteArray &source) const
    {
        return {entry.named(path), source, source.mid(m_sourceRoot.size())};
    }

    bool isExcluded(const QByteArray &source, Type type) const
    {
        return m_request.sync
            && m_request.sync->excludes.matches(source.mid(m_sourceRoot.size()), type == Type::Folder);
    }

    bool mayDelete(const QByteArray &path) const
    {
        const std::optional<SyncOptions> &sync = m_request.sync;
        return sync && sync->deleteExtra && (!sync->approvedDeletions || sync->approvedDeletions->contains(path));
    }

    // `siblings` are the names that other items bring into the same folder.
    Result<Done> place(const Visit &parent, PlanItem item, const FileEntry *old, QSet<QByteArray> &siblings)
    {
        const QByteArray path = targetOf(parent.part, item.entry.name);
        item.entry.mode &= copiedModeBits;
        if (item.entry.type == Type::Other) {
            m_result.warnings.append(
                Tr::tr("%1 is a device, a pipe or a socket, and was left out.").arg(display(item.source)));
            note(path, Outcome::Skipped, m_result.warnings.last());
            return Done();
        }
        if (item.entry.type == Type::Link && item.entry.linkTarget.isEmpty())
            return fail(parent, path, Tr::tr("Cannot read the link %1.").arg(display(item.source)));
        if (!old) {
            add(parent, item, parent.merges ? Arrival::New : Arrival::Inside);
            return Done();
        }

        const bool isItself =
            m_request.from->isSameAs(*m_request.to) && FilePath::cleaned(item.source) == FilePath::cleaned(path);
        if (item.entry.type == Type::Folder && old->type == Type::Folder && !isItself) {
            merge(parent, item, *old);
            return Done();
        }
        if (m_request.sync)
            return compare(parent, item, *old);
        const Result<Conflict> choice =
            isItself && m_request.conflicts == Conflict::Ask
                ? Conflict::Rename
                : settleConflict(item.entry, *old, path, m_request.conflicts, m_memory, m_observer);
        if (!choice)
            return choice.error();
        if (*choice == Conflict::Rename)
            return addRenamed(parent, item, siblings);
        if (*choice == Conflict::Skip || isItself) {
            note(path, Outcome::Skipped, Tr::tr("It is already there."));
            return Done();
        }
        if (const std::optional<QString> clash = clashBetween(item.entry, *old, path))
            return fail(parent, path, *clash);
        if (old->type == Type::Link && item.entry.type == Type::File)
            m_result.warnings.append(
                Tr::tr("%1 was a link. The file replaces the link, not what it pointed to.").arg(display(path)));
        addInPlaceOf(*old, parent, item);
        return Done();
    }

    // Staging inside it works even where it is a volume, or its parent is read-only.
    void merge(const Visit &parent, const PlanItem &item, const FileEntry &old)
    {
        if (m_request.sync && item.entry.mode != (old.mode & copiedModeBits))
            m_plan.newModes.prepend(item.entry.named(targetOf(parent.part, item.entry.name)));
        Visit inside{parent.part, item.entry.name, item.source, true, old.device, parent.isOnlySource};
        if (parent.source.isEmpty() || old.device != parent.device) {
            m_plan.parts.append({targetOf(parent.part, std::exchange(inside.name, {})), {}});
            inside.part = m_plan.parts.size() - 1;
        }
        m_level.append(inside);
    }

    Result<Done> addRenamed(const Visit &parent, PlanItem item, QSet<QByteArray> &siblings)
    {
        item.firstChoice = targetOf(parent.part, item.entry.name);
        for (int number = 2; number < 10'000; ++number) {
            const QByteArray name = numberedName(item.entry, number);
            const auto there = statAtDestination({targetOf(parent.part, join(parent.name, name))}, Links::Keep);
            if (!there)
                return there.error();
            if (there->first() || siblings.contains(name))
                continue;
            siblings.insert(name);
            item.entry.name = join(parent.name, name);
            add(parent, item, Arrival::New);
            return Done();
        }
        return fail(parent, item.firstChoice, Tr::tr("No free name was found for %1.").arg(display(item.firstChoice)));
    }

    Result<Done> compare(const Visit &parent, const PlanItem &item, const FileEntry &old)
    {
        const FileEntry &fresh = item.entry;
        const QByteArray path = targetOf(parent.part, fresh.name);
        if (const std::optional<QString> clash = clashBetween(fresh, old, path)) {
            if (old.type == Type::Other || parent.isOnlySource || !mayDelete(path))
                return fail(parent, path, *clash);
            return addDisplacing(old, parent, item);
        }
        if (fresh.type != old.type
            || (fresh.type == Type::Link ? fresh.linkTarget != old.linkTarget : fresh.size != old.size)) {
            addInPlaceOf(old, parent, item);
        } else if (fresh.type == Type::File) {
            // Times count whole seconds, so equal ones prove nothing if the source was touched about when
            // its copy was made, or later.
            const bool mayHaveChanged = fresh.changed + 1 >= std::min(old.changed, m_request.sync->watchedSince)
                                     && m_crossing.sharedChecksum() != Checksum::Kind::None;
            if (fresh.modified != old.modified || mayHaveChanged)
                m_suspects.append({parent.part, item, old});
            else if (fresh.mode != (old.mode & copiedModeBits))
                m_plan.newModes.append(fresh.named(path));
        }
        return Done();
    }

    Result<Done> compareSuspects()
    {
        QList<Crossing::Twins> twins;
        for (const Suspect &suspect : std::as_const(m_suspects))
            twins.append({suspect.item.source, targetOf(suspect.part, suspect.item.entry.name), suspect.old.size});
        const Result<QList<bool>> same = m_crossing.areSame(twins);
        if (!same)
            return same.error();
        for (qsizetype i = 0; i < m_suspects.size(); ++i) {
            const auto &[part, item, old] = m_suspects[i];
            if (!same->at(i))
                addInPlaceOf(old, {part}, item);
            else if (item.entry.mode != (old.mode & copiedModeBits))
                m_plan.newModes.append(item.entry.named(twins[i].copy));
            else if (old.size >= worthRetiming && old.mode == item.entry.mode)
                m_plan.newTimes.append(item.entry.named(twins[i].copy));
        }
        return Done();
    }

    Result<Done> addDisplacing(const FileEntry &old, const Visit &parent, const PlanItem &item)
    {
        const QByteArray path = targetOf(parent.part, item.entry.name);
        const auto deletable =
            sparingExcluded(m_crossing, m_request.sync->excludes, {extraOf(old, path, item.source)}, m_result);
        if (!deletable)
            return deletable.error();
        if (deletable->isEmpty() || deletable->first().entry.name != path)
            return fail(
                parent, path,
                Tr::tr("%1 is a folder with excluded paths, so a file does not replace it.").arg(display(path)));
        add(parent, item, Arrival::Displaces);
        return Done();
    }

    void addInPlaceOf(const FileEntry &old, const Visit &parent, PlanItem item)
    {
        item.basisSize = old.type == Type::File ? old.size : 0;
        item.basisHasHoles = old.hasHoles;
        add(parent, std::move(item), Arrival::Replaces);
    }

    void add(const Visit &parent, PlanItem item, Arrival arrival)
    {
        item.arrival = arrival;
        if (item.entry.type == Type::Folder)
            m_level.append({parent.part, item.entry.name, item.source, false, 0, parent.isOnlySource});
        m_plan.parts[parent.part].items.append(std::move(item));
    }

    Result<Done> fail(const Visit &parent, const QByteArray &path, const QString &reason)
    {
        if (parent.isOnlySource)
            return Error(Error::Kind::File, reason);
        note(path, Outcome::Failed, reason);
        return Done();
    }

    void note(const QByteArray &path, Outcome outcome, const QString &text)
    {
        m_result.paths.append({path, outcome, Type::File, 0, text});
    }

    const CopyRequest &m_request;
    Crossing &m_crossing;
    CopyMemory &m_memory;
    CopyObserver &m_observer;
    CopyResult &m_result;
    OverlapCheck m_overlap;
    Plan m_plan;
    QByteArray m_sourceRoot; // Of a sync, with its slash.
    QList<Visit> m_level;
    QList<Suspect> m_suspects;
    qsizetype m_entries = 0;
};

} // namespace

QByteArrayList PlanPart::receivingSubfolders() const
{
    QSet<QByteArray> seen;
    QByteArrayList folders;
    for (const PlanItem &item : items) {
        const QByteArray parent = FilePath::parent(item.entry.name);
        if (item.arrival != Arrival::Inside && item.entry.name.contains('/') && !seen.contains(parent)) {
            seen.insert(parent);
            folders.append(parent);
        }
    }
    return folders;
}

QList<PlanPart> PlanPart::takeInnerParts()
{
    QSet<QByteArray> outermost;
    for (const QByteArray &subfolder : receivingSubfolders())
        outermost.insert(subfolder.split('/').first());
    return takeInnerParts(outermost);
}

QList<PlanPart> PlanPart::takeInnerParts(const QSet<QByteArray> &subfolders)
{
    QMap<QByteArray, PlanPart> inner;
    for (PlanItem &item : std::exchange(items, {})) {
        qsizetype end = item.entry.name.indexOf('/');
        while (end >= 0 && !subfolders.contains(item.entry.name.first(end)))
            end = item.entry.name.indexOf('/', end + 1);
        if (end < 0) {
            items.append(item);
            continue;
        }
        const QByteArray subfolder = item.entry.name.first(end);
        item.entry.name.remove(0, end + 1);
        inner[subfolder].folder = join(folder, subfolder);
        inner[subfolder].items.append(item);
    }
    return inner.values();
}

Result<Plan> planCopy(const CopyRequest &request, Crossing &crossing, CopyMemory &memory, CopyObserver &observer,
                      CopyResult &result)
{
    return Planner(request, crossing, memory, observer, result).run();
}

} // namespace Podhatch
