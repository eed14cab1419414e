#include "core/transfer/copier.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/transfer/audit.h"
#include "core/transfer/filestreamer.h"
#include "core/transfer/salvage.h"
#include "core/transfer/stager.h"
#include "core/transfer/sync/sparing.h"

namespace Podhatch {

namespace {

constexpr int plansInARow = 4;

QByteArrayList stagingFolders(const CopyMemory &memory)
{
    QByteArrayList folders;
    for (const QByteArray &folder : memory.stagedIn)
        folders.append(FilePath::staging(folder, memory.stagingId));
    return folders;
}

bool isUnknown(const Result<FileEntry> &entry)
{
    return !entry && entry.error().kind != Error::Kind::NotFound;
}

class Copier
{
public:
    Copier(const CopyRequest &request, Crossing &crossing, CopyMemory &memory, CopyObserver &observer,
           CopyResult &result)
        : m_request(request)
        , m_crossing(crossing)
        , m_memory(memory)
        , m_observer(observer)
        , m_result(result)
        , m_allowsInPlace(request.allowsInPlace ? std::optional(true) : std::nullopt)
    {
    }

    Result<Done> run()
    {
        m_crossing.guardNothing();
        m_crossing.progress().bytesTotal = m_crossing.progress().bytesDone = m_crossing.progress().filesDone = 0;
        Result<Plan> plan = planCopy(m_request, m_crossing, m_memory, m_observer, m_result);
        if (!plan)
            return plan.error();
        for (const PlanPart &part : std::as_const(plan->parts)) {
            for (const PlanItem &item : part.items) {
                qint64 &total = m_crossing.progress().bytesTotal;
                total =
                    std::min(total + (item.entry.type == FileEntry::Type::File ? item.entry.size : 0), qint64(1) << 61);
            }
        }

        const bool isDryRun = m_request.sync && m_request.sync->dryRun;
        m_hadStaged = {m_memory.stagedIn.cbegin(), m_memory.stagedIn.cend()};
        if (!isDryRun)
            noteStaging(plan->parts);
        m_hasOnePart = plan->parts.size() == 1;
        while (!plan->parts.isEmpty()) {
            PlanPart part = plan->parts.takeFirst();
            if (const Result<Done> copied = isDryRun ? Done() : copy(part, plan->parts); !copied)
                return FilePath::asIfInPlace(copied.error(), stagingOf(part));
            noteArrivals(part);
        }
        Result<Done> step = change(plan->newModes, PathResult::Outcome::ModeSet, isDryRun);
        if (step && !isDryRun)
            step = setAttributes(plan->newTimes, FileSession::Attributes::ModeAndTime);
        const Result<QList<ExtraEntry>> wanted = step ? wantedDeletions(*plan) : step.error();
        const Result<QList<FileEntry>> extra = wanted ? safeToDelete(*wanted) : wanted.error();
        return extra ? change(*extra, PathResult::Outcome::Deleted, isDryRun) : extra.error();
    }

private:
    QByteArray stagingOf(const PlanPart &part) const { return FilePath::staging(part.folder, m_memory.stagingId); }

    void noteStaging(const QList<PlanPart> &parts)
    {
        for (const PlanPart &part : parts) {
            if (!m_hadStaged.contains(part.folder))
                m_memory.stagedIn.append(part.folder);
        }
        if (!parts.isEmpty())
            m_observer.remember(m_memory);
    }

    // Excluded paths are looked for only now, since some may have appeared during a long copy.
    Result<QList<ExtraEntry>> wantedDeletions(const Plan &plan)
    {
        if (plan.extra.isEmpty())
            return plan.extra;
        Result<QList<ExtraEntry>> wanted = sparingExcluded(m_crossing, m_request.sync->excludes, plan.extra, m_result);
        if (const auto &approved = m_request.sync->approvedDeletions; wanted && approved)
            wanted->removeIf([&approved](const ExtraEntry &extra) { return !approved->contains(extra.entry.name); });
        return wanted;
    }

    // What did not arrive may be the new name of something that is extra now. On a disk that ignores case, an
    // extra name may by now be a new file's. And the source is asked for each name, so that no listing decides alone.
    Result<QList<FileEntry>> safeToDelete(const QList<ExtraEntry> &wanted)
    {
        QByteArrayList paths;
        QByteArrayList missingSources;
        for (const ExtraEntry &extra : m_result.isWhole() ? wanted : QList<ExtraEntry>()) {
            paths.append(extra.entry.name);
            missingSources.append(extra.source);
        }
        const auto now = m_crossing.lookAt(Crossing::Side::To, paths);
        const auto sources = now ? m_crossing.lookAt(Crossing::Side::From, missingSources) : now;
        if (!sources)
            return sources.error();

        QList<FileEntry> safe;
        for (qsizetype i = 0; i < paths.size(); ++i) {
            const Result<FileEntry> &source = sources->at(i);
            const Result<FileEntry> &extra = now->at(i);
            if (isUnknown(source) || isUnknown(extra))
                m_result.paths.append({paths[i], PathResult::Outcome::Failed, wanted[i].entry.type, 0,
                                       (isUnknown(source) ? source : extra).error().message});
            else if (source)
                m_result.warnings.append(
                    Tr::tr("%1 is kept, because the source has it after all.").arg(FilePath::display(paths[i])));
            else if (extra && extra->inode == wanted[i].entry.inode)
                safe.append(wanted[i].entry);
        }
        if (wanted.isEmpty() || m_result.isWhole())
            return safe;
        m_result.warnings.append(Tr::tr("Nothing is deleted, because not everything could be copied."));
        return QList<FileEntry>();
    }

    Result<Done> copy(PlanPart &part, QList<PlanPart> &later)
    {
        const QByteArray staging = stagingOf(part);
        Result<Done> step =
            m_crossing.attempt([&] { return m_crossing.to().makeFolders({staging}, FileSession::Access::Private); });
        if (!step && (step.error().concernsOnePath() || step.error().kind == Error::Kind::MissingTool)) {
            m_memory.stagedIn.removeAll(part.folder);
            const QList<PlanPart> inner = step.error().concernsOnePath() ? part.takeInnerParts() : QList<PlanPart>();
            // The folders inside it may be writable all the same.
            postpone(inner, later);
            if (inner.isEmpty())
                step = copyWithoutStaging(part, step.error());
            if (step || m_hasOnePart || !step.error().concernsOnePath())
                return step;
            for (PlanItem &item : part.items)
                leaveOut(part, item, FilePath::asIfInPlace(step.error(), staging).message);
            return Done();
        }
        m_crossing.guard(staging);
        if (step)
            step = splitAtBorders(part, later);
        if (step && m_hadStaged.contains(part.folder))
            step = salvage(m_crossing, part, staging);
        for (const PlanItem &item : std::as_const(part.items))
            m_crossing.progress().bytesDone += item.isStaged ? item.entry.size : 0;
        if (step)
            step = stagePart(m_crossing, part, staging, m_result);
        if (step)
            step = checkNamesAreStillFree(part);
        return step ? commit(part) : step;
    }

    void postpone(const QList<PlanPart> &parts, QList<PlanPart> &later)
    {
        noteStaging(parts);
        later += parts;
        m_hasOnePart &= parts.isEmpty();
    }

    // What belongs beyond a mount is staged there, since only a rename replaces a file in one step.
    Result<Done> splitAtBorders(PlanPart &part, QList<PlanPart> &later)
    {
        const QByteArrayList subfolders = part.receivingSubfolders();
        if (subfolders.isEmpty())
            return Done();
        QByteArrayList paths;
        for (const QByteArray &subfolder : subfolders)
            paths.append(FilePath::join(part.folder, subfolder));
        // A try that is cut off may leave something in any of them.
        const QByteArrayList stagedIn = std::exchange(m_memory.stagedIn, m_memory.stagedIn + paths);
        m_observer.remember(m_memory);
        const int interruptions = m_crossing.interruptions();
        const auto reached = m_crossing.collect(paths, Crossing::costOfPath, [&](const QByteArrayList &some) {
            return m_crossing.to().canMoveInto(stagingOf(part), some);
        });
        if (!reached)
            return reached.error();
        if (m_crossing.interruptions() == interruptions)
            m_memory.stagedIn = stagedIn;

        QSet<QByteArray> beyond;
        for (qsizetype i = 0; i < subfolders.size(); ++i) {
            if (!reached->at(i))
                beyond.insert(subfolders[i]);
        }
        postpone(part.takeInnerParts(beyond), later);
        return Done();
    }

    // A single file may still be written where no folder can be made beside it.
    Result<Done> copyWithoutStaging(PlanPart &part, Error reason)
    {
        const bool lacksTools = reason.kind == Error::Kind::MissingTool;
        PlanItem &item = part.items.first();
        const QByteArray target = FilePath::join(part.folder, item.entry.name);
        if (part.items.size() > 1 || item.entry.type != FileEntry::Type::File)
            return reason;
        if (item.arrival == PlanItem::Arrival::New && lacksTools) {
            m_result.warnings.append(
                Tr::tr("%1 was written under its final name, as the container lacks the tools to rename it.")
                    .arg(FilePath::display(target)));
        } else {
            const Result<Done> writable = m_crossing.attempt([&] { return m_crossing.to().checkWritable(target); });
            if (!writable)
                return writable.error().concernsOnePath() ? reason : writable;
            const Result<FileEntry> old =
                m_crossing.attempt([&] { return m_crossing.to().stat(target, FileSession::Links::Follow); });
            if (!old)
                return old.error();
            if (old->inode != 0 && old->inode == item.entry.inode && old->device == item.entry.device)
                return Error(Error::Kind::File, Tr::tr("%1 is the source itself.").arg(FilePath::display(target)));
            const Result<bool> allowed = mayWriteInPlace(part, item, Tr::tr("no temporary file can be made beside it"));
            if (!allowed || !*allowed)
                return allowed ? Result(Done()) : allowed.error();
        }
        if (item.entry.size > PlanItem::smallSize)
            return streamFile(m_crossing, item, target, FileSession::Opening::Overwrite, m_result.warnings);
        const Result<QByteArray> content =
            m_crossing.attempt([&] { return m_crossing.from().readAll(item.source, PlanItem::smallGrowthLimit); });
        if (!content)
            return content.error();
        item.entry.size = content->size();
        return m_crossing.attempt(
            [&] { return m_crossing.to().writeAll(target, FileSession::Opening::Overwrite, *content); });
    }

    Result<bool> mayWriteInPlace(PlanPart &part, PlanItem &item, const QString &reason)
    {
        const QString path = FilePath::display(FilePath::join(part.folder, item.entry.name));
        const QString problem = Tr::tr("%1 cannot be replaced in one step: %2.").arg(path, reason);
        bool allowed = m_allowsInPlace.value_or(false);
        if (!m_allowsInPlace) {
            const Result<CopyAnswer> answer = m_observer.ask(
                {CopyQuestion::Kind::InPlace,
                 Tr::tr("%1 It can be written in place, but a failure halfway would leave it damaged.").arg(problem)});
            if (!answer)
                return answer.error();
            allowed = answer->choice == Conflict::Replace;
            if (answer->forAll)
                m_allowsInPlace = allowed;
        }
        if (allowed)
            m_result.warnings.append(Tr::tr("%1 was written in place, as %2.").arg(path, reason));
        else
            leaveOut(part, item, problem);
        return allowed;
    }

    // What has appeared during a long copy is a conflict like any other, so the copy is planned again.
    Result<Done> checkNamesAreStillFree(PlanPart &part)
    {
        QList<PlanItem *> items;
        QByteArrayList paths;
        for (PlanItem &item : part.items) {
            if (item.arrival == PlanItem::Arrival::New && !item.isLeftOut
                && (m_request.conflicts != Conflict::Replace || item.entry.type == FileEntry::Type::Folder)) {
                items.append(&item);
                paths.append(FilePath::join(part.folder, item.entry.name));
            }
        }
        const auto found = m_crossing.lookAt(Crossing::Side::To, paths);
        if (!found)
            return found.error();
        for (qsizetype i = 0; i < paths.size(); ++i) {
            if (found->at(i))
                return Error(Error::Kind::Changed,
                             Tr::tr("%1 appeared during the copy.").arg(FilePath::display(paths[i])));
            if (isUnknown(found->at(i)))
                leaveOut(part, *items[i], found->at(i).error().message);
        }
        return Done();
    }

    Result<Done> commit(PlanPart &part)
    {
        QList<FileSession::Move> moves;
        QHash<QByteArray, PlanItem *> moving;
        QByteArrayList displaced;
        const bool isWhole = m_result.isWhole();
        for (PlanItem &item : part.items) {
            if (item.arrival == PlanItem::Arrival::Displaces && !item.isLeftOut && !isWhole)
                leaveOut(part, item,
                         Tr::tr("%1 is kept, because not everything could be copied.")
                             .arg(FilePath::display(FilePath::join(part.folder, item.entry.name))));
            if (item.isLeftOut || item.arrival == PlanItem::Arrival::Inside)
                continue;
            const QByteArray target = FilePath::join(part.folder, item.entry.name);
            moves.append({FilePath::join(stagingOf(part), item.entry.name), FilePath::parent(target)});
            moving.insert(moves.last().path, &item);
            if (item.arrival == PlanItem::Arrival::Displaces)
                displaced.append(target);
        }
        const Result<Done> cleared =
            allOf(m_crossing.collect(displaced, Crossing::costOfPath,
                                     [this](const QByteArrayList &some) { return m_crossing.to().remove(some); }));
        const int interruptions = m_crossing.interruptions();
        const auto errors =
            !cleared ? cleared.error()
                     : m_crossing.collect(moves, Crossing::costOfPath, [&](const QList<FileSession::Move> &some) {
                           Result<PathErrors> moved = m_crossing.to().move(some);
                           // A try whose answer was lost has already moved some.
                           if (moved && m_crossing.interruptions() > interruptions && !m_crossing.writesLocally())
                               moved->removeIf(
                                   [](const PathError &failed) { return failed.error.kind == Error::Kind::NotFound; });
                           return moved;
                       });
        if (!errors)
            return errors.error();
        QSet<const PlanItem *> unmoved;
        for (const PathError &failed : *errors) {
            unmoved.insert(moving.value(failed.path));
            if (Result<Done> handled = handleUnmoved(part, *moving.value(failed.path), failed); !handled)
                return handled;
        }
        const Result<QList<Shortfall>> shortfalls = m_crossing.writesLocally()
                                                      ? QList<Shortfall>()
                                                      : auditArrivals(m_crossing, part, unmoved, m_result.warnings);
        if (!shortfalls)
            return shortfalls.error();
        for (const Shortfall &shortfall : *shortfalls)
            leaveOut(part, *shortfall.item, shortfall.reason);

        // Deepest first, since a folder's mode may shut off what is inside.
        QList<FileEntry> guardedFolders;
        for (auto item = part.items.crbegin(); item != part.items.crend(); ++item) {
            if (item->entry.type == FileEntry::Type::Folder && (item->entry.mode & 0700U) != 0700U && !item->isLeftOut)
                guardedFolders.append(item->entry.named(FilePath::join(part.folder, item->entry.name)));
        }
        return setAttributes(guardedFolders, FileSession::Attributes::Mode);
    }

    Result<Done> handleUnmoved(PlanPart &part, PlanItem &item, const PathError &failed)
    {
        Result<Done> step = failed.error;
        if (failed.error.kind == Error::Kind::Busy && item.entry.type == FileEntry::Type::File) {
            const QByteArray target = FilePath::join(part.folder, item.entry.name);
            step = m_crossing.attempt([&] { return m_crossing.to().checkWritable(target); });
            const Result<bool> allowed = step ? mayWriteInPlace(part, item, Tr::tr("it is a mount point")) : false;
            if (!allowed)
                return allowed.error();
            if (*allowed)
                step = m_crossing.attempt([&] { return m_crossing.to().overwrite(failed.path, target); });
        }
        if (step || !step.error().concernsOnePath())
            return step;
        leaveOut(part, item, FilePath::asIfInPlace(step.error(), stagingOf(part)).message);
        return Done();
    }

    // With all that is inside it.
    void leaveOut(PlanPart &part, PlanItem &item, const QString &reason)
    {
        if (std::exchange(item.isLeftOut, true))
            return;
        m_result.paths.append(
            {FilePath::join(part.folder, item.entry.name), PathResult::Outcome::Failed, item.entry.type, 0, reason});
        if (item.entry.type != FileEntry::Type::Folder)
            return;
        const QByteArray inside = item.entry.name + '/';
        for (PlanItem &other : part.items)
            other.isLeftOut |= other.entry.name.startsWith(inside);
    }

    void noteArrivals(const PlanPart &part)
    {
        for (const PlanItem &item : part.items) {
            if (item.isLeftOut)
                continue;
            const bool isFile = item.entry.type == FileEntry::Type::File;
            const bool isNew = item.arrival == PlanItem::Arrival::New || item.arrival == PlanItem::Arrival::Inside;
            PathResult arrived{FilePath::join(part.folder, item.entry.name),
                               isNew ? PathResult::Outcome::Copied : PathResult::Outcome::Replaced, item.entry.type,
                               isFile ? item.entry.size : 0};
            if (!item.firstChoice.isEmpty()) {
                arrived.savedAs = std::exchange(arrived.path, item.firstChoice);
                arrived.note = Tr::tr("Saved as %1.").arg(FilePath::display(FilePath::name(arrived.savedAs)));
                arrived.outcome = PathResult::Outcome::Renamed;
                m_memory.answers.insert(item.firstChoice, Conflict::Skip); // Should the copy be planned again.
            }
            m_result.files += isFile ? 1 : 0;
            m_result.bytes = std::min(m_result.bytes + arrived.size, qint64(1) << 61);
            m_result.bytesReused += item.bytesReused;
            m_result.paths.append(arrived);
        }
    }

    Result<Done> setAttributes(const QList<FileEntry> &entries, FileSession::Attributes which)
    {
        const auto errors = m_crossing.collect(entries, Crossing::costOfPath, [&](const QList<FileEntry> &some) {
            return m_crossing.to().setAttributes(some, which);
        });
        return errors ? Result(Done()) : errors.error();
    }

    // A sync's changes that send no content.
    Result<Done> change(const QList<FileEntry> &entries, PathResult::Outcome outcome, bool isDryRun)
    {
        const auto errors = m_crossing.collect(
            isDryRun ? QList<FileEntry>() : entries, Crossing::costOfPath, [&](const QList<FileEntry> &some) {
                if (outcome == PathResult::Outcome::ModeSet)
                    return m_crossing.to().setAttributes(some, FileSession::Attributes::Mode);
                QByteArrayList paths;
                for (const FileEntry &entry : some)
                    paths.append(entry.name);
                return m_crossing.to().remove(paths);
            });
        if (!errors)
            return errors.error();
        QHash<QByteArray, QString> reasons;
        for (const PathError &failed : *errors)
            reasons.insert(failed.path, failed.error.message);
        const PathResult::Outcome failure =
            outcome == PathResult::Outcome::ModeSet ? PathResult::Outcome::Skipped : PathResult::Outcome::Failed;
        for (const FileEntry &entry : entries)
            m_result.paths.append({entry.name, reasons.contains(entry.name) ? failure : outcome, entry.type, 0,
                                   reasons.value(entry.name)});
        return Done();
    }

    const CopyRequest &m_request;
    Crossing &m_crossing;
    CopyMemory &m_memory;
    CopyObserver &m_observer;
    CopyResult &m_result;
    bool m_hasOnePart = true;            // Otherwise a part that cannot be written does not stop the rest.
    QSet<QByteArray> m_hadStaged;        // Before this plan.
    std::optional<bool> m_allowsInPlace; // For all files; unset while each is asked about.
};

// The connection, how it is set up, or a container that is down or hangs: that can be put right, and the copy go on.
bool mayPass(const Error &error)
{
    using Kind = Error::Kind;
    return error.isTransient()
        || QList{Kind::Unapproved, Kind::ProxyLogin,   Kind::ProxyRefused, Kind::Certificate,
                 Kind::Login,      Kind::Unauthorized, Kind::Upgrade,      Kind::Invalid,
                 Kind::ReadOnly,   Kind::NotRunning,   Kind::Stalled}
               .contains(error.kind);
}

} // namespace

CopyResult copyFiles(const Permit &permit, const CopyRequest &request, CopyMemory memory, CopyObserver &observer,
                     const Worker &worker, const std::function<bool()> &keepsPartial)
{
    Result<Done> allowed = permit.covers(request.changedCluster(), request.risk());
    if (allowed && request.changedCluster())
        allowed = request.to->allowChange();
    if (!allowed)
        return {allowed.error(), !memory.stagedIn.isEmpty()};
    Crossing crossing(request, memory, observer, worker);
    CopyResult result;
    for (int plans = 0;
         plans == 0 || (plans < plansInARow && result.error && result.error->kind == Error::Kind::Changed); ++plans) {
        result = {};
        if (const Result<Done> done = Copier(request, crossing, memory, observer, result).run(); !done)
            result.error = done.error();
    }
    result.checks = crossing.checkNames();
    result.outages = crossing.outages();
    // Where one file was all there was to copy, its failure is the copy's.
    if (!result.error && !request.sync && result.paths.size() == 1 && !result.isWhole())
        result.error.emplace(Error::Kind::File, result.paths.takeFirst().note);

    const bool keeps =
        result.error && (result.error->kind == Error::Kind::Cancelled ? keepsPartial() : mayPass(*result.error));
    if (!keeps && !memory.stagedIn.isEmpty()) {
        const auto remove = [&] { return crossing.to().remove(stagingFolders(memory)); };
        crossing.guardNothing();
        Result<Done> removed = result.error ? *result.error : allOf(crossing.attempt(remove));
        if (!removed)
            removed = crossing.cleanUp(stagingFolders(memory));
        // The record is all that leads to what is left, and a volume may outlast its container and its pod.
        if (removed)
            memory.stagedIn.clear();
        else if (removed.error().kind != Error::Kind::NotFound)
            result.warnings.append(
                Tr::tr("The temporary folder could not be removed. %1").arg(removed.error().message));
    }
    result.canResume = result.error && !memory.stagedIn.isEmpty();
    if (result.error)
        observer.remember(memory);
    return result;
}

Result<Done> discardPartialFiles(const CopyRequest &request, const CopyMemory &memory)
{
    const Result<Done> removed = memory.stagedIn.isEmpty() ? Done() : request.to->cleanUp(stagingFolders(memory));
    return !removed && removed.error().kind == Error::Kind::NotFound ? Done() : removed; // Gone with the pod.
}

} // namespace Podhatch
