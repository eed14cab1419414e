#include "core/transfer/sync/sparing.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

namespace Podhatch {

namespace {

struct Doomed
{
    ExtraEntry extra;
    qsizetype folder = -1; // Its place in the same list.
    bool isSpared = false;
};

void spareUpFrom(QList<Doomed> &all, qsizetype index)
{
    for (; index >= 0 && !all[index].isSpared; index = all[index].folder)
        all[index].isSpared = true;
}

void addContent(QList<Doomed> &all, qsizetype index, const Result<FolderContent> &content, const Excludes &excludes,
                CopyResult &result)
{
    const ExtraEntry folder = all[index].extra;
    if (!content && content.error().kind == Error::Kind::NotFound)
        return;
    if (!content || !content->unexamined.isEmpty()) {
        const Error &error = content ? content->unexamined.first().error : content.error();
        result.paths.append({folder.entry.name, PathResult::Outcome::Failed, folder.entry.type, 0, error.message});
        spareUpFrom(all, index);
        return;
    }
    for (const FileEntry &entry : content->entries) {
        const QByteArray within = FilePath::join(folder.within, entry.name);
        if (excludes.matches(within, entry.type == FileEntry::Type::Folder))
            spareUpFrom(all, index);
        else
            all.append({{entry.named(FilePath::join(folder.entry.name, entry.name)),
                         FilePath::join(folder.source, entry.name), within},
                        index});
    }
}

} // namespace

Result<QList<ExtraEntry>> sparingExcluded(Crossing &crossing, const Excludes &excludes, const QList<ExtraEntry> &extra,
                                          CopyResult &result)
{
    if (excludes.isEmpty())
        return extra;
    QList<Doomed> all;
    for (const ExtraEntry &each : extra)
        all.append({each});

    // A level at a time.
    for (qsizetype next = 0; next < all.size();) {
        if (all.size() > FileSession::maximumEntries)
            return Error(
                Error::Kind::File,
                Tr::tr("What would be deleted passes the limit of %1 entries.").arg(FileSession::maximumEntries));
        QList<qsizetype> places;
        QByteArrayList folders;
        for (; next < all.size(); ++next) {
            if (all[next].extra.entry.type == FileEntry::Type::Folder) {
                places.append(next);
                folders.append(all[next].extra.entry.name);
            }
        }
        const auto contents =
            crossing.collect(folders, Crossing::costOfFolder,
                             [&crossing](const QByteArrayList &some) { return crossing.to().list(some); });
        if (!contents)
            return contents.error();
        for (qsizetype i = 0; i < places.size(); ++i)
            addContent(all, places[i], contents->at(i), excludes, result);
    }

    QList<ExtraEntry> deletable;
    for (const Doomed &each : std::as_const(all)) {
        if (!each.isSpared && (each.folder < 0 || all.at(each.folder).isSpared))
            deletable.append(each.extra);
    }
    return deletable;
}

} // namespace Podhatch
