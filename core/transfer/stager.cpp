#include "core/transfer/stager.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/transfer/filestreamer.h"

#include <future>

namespace Podhatch {

namespace {

constexpr qint64 costOfEntry = 1024;
constexpr qint64 pageSize = 4096; // What files in /sys claim to hold.

class Stager
{
public:
    Stager(Crossing &crossing, PlanPart &part, QByteArray staging, CopyResult &result)
        : m_crossing(crossing)
        , m_part(part)
        , m_staging(std::move(staging))
        , m_result(result)
    {
    }

    Result<Done> run()
    {
        Result<Done> step = Done();
        for (const auto stage : {&Stager::makeFolders, &Stager::copySmallFiles, &Stager::copyOtherFiles,
                                 &Stager::makeLinks, &Stager::finishFolders}) {
            if (step)
                step = (this->*stage)();
        }
        return step;
    }

private:
    using Contents = QList<std::pair<PlanItem *, QByteArray>>;

    QByteArray pathOf(const PlanItem &item) const { return FilePath::join(m_staging, item.entry.name); }

    QList<PlanItem *> pending(FileEntry::Type type)
    {
        QList<PlanItem *> items;
        for (PlanItem &item : m_part.items) {
            if (item.entry.type == type && !item.isStaged && !item.isLeftOut)
                items.append(&item);
        }
        return items;
    }

    // With those that exist at the destination and lead to an item.
    Result<Done> makeFolders()
    {
        QSet<QByteArray> known{m_staging};
        QByteArrayList folders;
        for (const PlanItem &item : std::as_const(m_part.items)) {
            const qsizetype end = folders.size();
            QByteArray folder =
                item.entry.type == FileEntry::Type::Folder ? pathOf(item) : FilePath::parent(pathOf(item));
            for (; !known.contains(folder); folder = FilePath::parent(folder)) {
                known.insert(folder);
                folders.insert(end, folder);
            }
        }
        const auto errors = m_crossing.collect(
            folders, costOfEntry, [this](const QByteArrayList &some) { return makeFoldersOrSayWhich(some); });
        return errors ? leaveOutInside(*errors) : errors.error();
    }

    Result<PathErrors> makeFoldersOrSayWhich(const QByteArrayList &folders)
    {
        const Result<Done> made = m_crossing.to().makeFolders(folders, FileSession::Access::Private);
        if (made || !made.error().concernsOnePath())
            return made ? Result(PathErrors()) : made.error();
        if (folders.size() == 1)
            return PathErrors{{folders.first(), made.error()}};
        const Result<PathErrors> first = makeFoldersOrSayWhich(folders.first(folders.size() / 2));
        const Result<PathErrors> second = first ? makeFoldersOrSayWhich(folders.sliced(folders.size() / 2)) : first;
        return second ? Result(*first + *second) : second;
    }

    // Each item that is one of these folders, or inside one.
    Result<Done> leaveOutInside(const PathErrors &folders)
    {
        if (folders.isEmpty())
            return Done();
        QHash<QByteArray, qsizetype> indexOf;
        for (qsizetype i = 0; i < folders.size(); ++i)
            indexOf.insert(folders[i].path, i);
        for (PlanItem &item : m_part.items) {
            const qsizetype index = indexOf.value(pathOf(item), indexOf.value(FilePath::parent(pathOf(item)), -1));
            if (Result<Done> left = index < 0 ? Done() : leaveOut(item, folders[index].error); !left)
                return left;
        }
        return Done();
    }

    Result<Done> copySmallFiles()
    {
        QList<PlanItem *> items = pending(FileEntry::Type::File);
        items.removeIf([](const PlanItem *item) { return item->entry.size > PlanItem::smallSize; });
        int failures = 0;
        const Result<Done> sent = m_crossing.inBatches(
            items.size(), [&items](qsizetype index) { return items[index]->entry.size + costOfEntry; },
            [&](qsizetype first, qsizetype size) -> Result<Done> {
                // A file that does not get through even alone is left to be streamed, which resumes.
                if (size == 1 && failures > 1 && items[first]->entry.size > pageSize)
                    return Done();
                Result<Done> copied = copyBatch(items.mid(first, size));
                failures = copied ? 0 : failures + 1;
                return copied;
            },
            true);
        return sent ? finishWriting() : sent;
    }

    Result<Done> copyBatch(QList<PlanItem *> items)
    {
        items.removeIf([](const PlanItem *item) { return item->isStaged || item->isLeftOut; });
        QList<FileEntry> sources;
        qint64 size = 0;
        for (const PlanItem *item : std::as_const(items)) {
            sources.append(item->entry.named(item->source));
            size += item->entry.size;
        }
        const Result<Done> paced = m_crossing.pace(size);
        const auto atOnce = paced ? m_crossing.from().readMany(sources) : paced.error();
        if (!atOnce)
            return atOnce.error();

        Contents read;
        qint64 unexpected = 0;
        for (PlanItem *item : std::as_const(items)) {
            const auto known = atOnce->constFind(item->source);
            const Result<QByteArray> content =
                known != atOnce->cend() ? *known : m_crossing.from().readAll(item->source, PlanItem::smallGrowthLimit);
            Result<Done> step = content ? Done() : leaveOut(*item, content.error());
            if (content) {
                read.emplaceBack(item, *content);
                if ((unexpected += content->size() - item->entry.size) > PlanItem::smallGrowthLimit / 8) {
                    unexpected = 0;
                    step = writeBatch(std::exchange(read, {}));
                    step = step ? finishWriting() : step;
                }
            }
            if (!step)
                return step;
        }
        return writeBatch(read);
    }

    // This computer's disk takes one batch while the next is being fetched.
    Result<Done> writeBatch(const Contents &read)
    {
        if (Result<Done> finished = finishWriting(); !finished || read.isEmpty())
            return finished;
        QList<SmallFile> files;
        for (const auto &[item, content] : read)
            files.append({item->entry, content});
        const bool inBackground = m_crossing.writesLocally();
        m_beingWritten = read;
        m_writing = std::async(inBackground ? std::launch::async : std::launch::deferred, &FileSession::writeMany,
                               &m_crossing.to(), m_staging, files);
        return inBackground ? Done() : finishWriting();
    }

    Result<Done> finishWriting()
    {
        const Contents read = std::exchange(m_beingWritten, {});
        const Result<PathErrors> errors = m_writing.valid() ? m_writing.get() : PathErrors();
        if (!errors)
            return errors.error();
        CopyProgress &progress = m_crossing.progress();
        QList<PlanItem *> items;
        for (const auto &[item, content] : read) {
            if (content.size() != item->entry.size && item->entry.size != 0 && item->entry.size != pageSize)
                m_result.warnings.append(
                    Tr::tr("%1 changed while it was being copied.").arg(FilePath::display(item->source)));
            progress.bytesTotal += content.size() - std::exchange(item->entry.size, content.size());
            progress.bytesDone += content.size();
            progress.bytesMoved += content.size();
            ++progress.filesDone;
            item->isStaged = true;
            items.append(item);
        }
        m_crossing.report(CopyProgress::Phase::Copying);
        return leaveOut(items, *errors);
    }

    Result<Done> copyOtherFiles()
    {
        for (PlanItem *item : pending(FileEntry::Type::File)) {
            const qint64 before = m_crossing.progress().bytesDone;
            const Result<Done> streamed =
                streamFile(m_crossing, *item, pathOf(*item), FileSession::Opening::Create, m_result.warnings,
                           FilePath::join(m_part.folder, item->entry.name));
            Result<Done> step =
                streamed ? setAttributes({item->entry.named(pathOf(*item))}) : leaveOut(*item, streamed.error());
            if (step && !streamed)
                step = allOf(m_crossing.attempt([&] { return m_crossing.to().remove({pathOf(*item)}); }));
            if (!step)
                return step;
            m_crossing.progress().bytesDone = before + (streamed ? item->entry.size : 0);
            m_crossing.progress().filesDone += streamed ? 1 : 0;
        }
        return Done();
    }

    Result<Done> makeLinks()
    {
        const QList<PlanItem *> items = pending(FileEntry::Type::Link);
        QList<FileEntry> links;
        for (const PlanItem *item : items)
            links.append(item->entry.named(pathOf(*item)));
        const auto errors = m_crossing.collect(
            links, costOfEntry, [this](const QList<FileEntry> &some) { return m_crossing.to().makeLinks(some); });
        return errors ? leaveOut(items, *errors) : errors.error();
    }

    // Filling a folder changes its time. A mode that would stop it being moved or removed comes later.
    Result<Done> finishFolders()
    {
        QList<FileEntry> folders;
        for (const PlanItem *item : pending(FileEntry::Type::Folder)) {
            folders.append(item->entry.named(pathOf(*item)));
            folders.last().mode |= 0700U;
        }
        return setAttributes(folders);
    }

    // Some volumes take no modes or times, which is no reason to fail a copy.
    Result<Done> setAttributes(const QList<FileEntry> &entries)
    {
        const auto errors = m_crossing.collect(entries, costOfEntry, [this](const QList<FileEntry> &some) {
            return m_crossing.to().setAttributes(some, FileSession::Attributes::ModeAndTime);
        });
        return errors ? Result(Done()) : errors.error();
    }

    Result<Done> leaveOut(const QList<PlanItem *> &items, const PathErrors &errors)
    {
        QHash<QByteArray, PlanItem *> byPath;
        for (PlanItem *item : errors.isEmpty() ? QList<PlanItem *>() : items)
            byPath.insert(pathOf(*item), item);
        for (const PathError &failed : errors) {
            if (Result<Done> left = leaveOut(*byPath.value(failed.path), failed.error); !left)
                return left;
        }
        return Done();
    }

    // One path that cannot be copied does not stop the rest.
    Result<Done> leaveOut(PlanItem &item, const Error &error)
    {
        if (!error.concernsOnePath())
            return error;
        item.isLeftOut = true;
        m_crossing.progress().bytesTotal -= item.isStaged ? 0 : item.entry.size;
        m_result.paths.append({FilePath::join(m_part.folder, item.entry.name), PathResult::Outcome::Failed,
                               item.entry.type, 0, FilePath::asIfInPlace(error, m_staging).message});
        return Done();
    }

    Crossing &m_crossing;
    PlanPart &m_part;
    const QByteArray m_staging;
    CopyResult &m_result;
    Contents m_beingWritten;
    std::future<Result<PathErrors>> m_writing;
};

} // namespace

Result<Done> stagePart(Crossing &crossing, PlanPart &part, const QByteArray &staging, CopyResult &result)
{
    return Stager(crossing, part, staging, result).run();
}

} // namespace Podhatch
