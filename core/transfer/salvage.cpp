#include "core/transfer/salvage.h"

#include "core/files/filepath.h"

namespace Podhatch {

namespace {

struct Stock
{
    QList<std::pair<PlanItem *, FileEntry>> files; // Each named by its path.
    QByteArrayList useless;
};

Result<Stock> takeStock(Crossing &crossing, PlanPart &part, const QByteArray &staging)
{
    // The folders that are only on the way to an item have no item themselves.
    QHash<QByteArray, PlanItem *> items;
    QSet<QByteArray> folders;
    for (PlanItem &item : part.items) {
        const QByteArray path = FilePath::join(staging, item.entry.name);
        items.insert(path, &item);
        QByteArray folder = item.entry.type == FileEntry::Type::Folder ? path : FilePath::parent(path);
        for (; folder.size() > staging.size() && !folders.contains(folder); folder = FilePath::parent(folder))
            folders.insert(folder);
    }

    Stock stock;
    for (QByteArrayList level{staging}; !level.isEmpty();) {
        const auto contents = crossing.collect(level, Crossing::costOfFolder, [&crossing](const QByteArrayList &some) {
            return crossing.to().list(some);
        });
        if (!contents)
            return contents.error();
        const QByteArrayList parents = std::exchange(level, {});
        for (qsizetype i = 0; i < parents.size(); ++i) {
            if (!contents->at(i))
                return contents->at(i).error();
            for (const PathError &unknown : contents->at(i)->unexamined)
                stock.useless.append(FilePath::join(parents[i], unknown.path));
            for (const FileEntry &entry : contents->at(i)->entries) {
                const QByteArray path = FilePath::join(parents[i], entry.name);
                PlanItem *item = items.value(path);
                if (entry.type == FileEntry::Type::Folder && folders.contains(path))
                    level.append(path);
                else if (item && entry.type == FileEntry::Type::File && item->entry.type == entry.type && entry.size > 0
                         && entry.size <= item->entry.size)
                    stock.files.emplaceBack(item, entry.named(path));
                else
                    stock.useless.append(path);
            }
        }
    }
    return stock;
}

} // namespace

Result<Done> salvage(Crossing &crossing, PlanPart &part, const QByteArray &staging)
{
    Result<Stock> stock = takeStock(crossing, part, staging);
    if (!stock)
        return stock.error();

    QList<Crossing::Twins> complete;
    QList<PlanItem *> completeItems;
    for (const auto &[item, found] : std::as_const(stock->files)) {
        // A file gets its mode and time last.
        if (found.size == item->entry.size && found.modified == item->entry.modified
            && found.mode == item->entry.mode) {
            complete.append({item->source, found.name, found.size});
            completeItems.append(item);
            continue;
        }
        const Result<bool> isOfUse = item->entry.size > PlanItem::smallSize && (found.mode & 0200U)
                                       ? crossing.haveSameStart(item->source, found.name, found.size)
                                       : false;
        if (!isOfUse)
            return isOfUse.error();
        if (*isOfUse)
            item->stagedSize = found.size;
        else
            stock->useless.append(found.name);
    }

    const Result<QList<bool>> same = crossing.areSame(complete);
    if (!same)
        return same.error();
    for (qsizetype i = 0; i < complete.size(); ++i) {
        completeItems[i]->isStaged = same->at(i);
        if (!same->at(i))
            stock->useless.append(complete[i].copy);
    }
    return allOf(crossing.collect(stock->useless, Crossing::costOfPath,
                                  [&crossing](const QByteArrayList &some) { return crossing.to().remove(some); }));
}

} // namespace Podhatch
