#pragma once

#include "core/mount/mountlink.h"

#include <QDeadlineTimer>
#include <QMap>

namespace Podhatch {

// What a mount has lately learned of names, for any thread. Programs ask about one file at a time, so where several
// questions meet in a folder, it fetches the answers for all of that folder's files. An answer holds for a second,
// and for longer if it took long.
class EntryCache
{
public:
    explicit EntryCache(MountLink &link)
        : m_link(link)
    {
    }

    Result<FileEntry> entry(const QByteArray &path); // It never follows a link.
    Result<FolderContent> list(const QByteArray &path);
    // The whole of a small file, if it came along with its neighbours. Each is given out once.
    std::optional<QByteArray> takeContent(const QByteArray &path, qint64 size);

    void forget(const QByteArray &path); // And all inside it.

private:
    struct Known
    {
        std::optional<FileEntry> entry; // None if there is no such file.
        QDeadlineTimer fresh = {};
        bool wasFetched = false;
    };
    struct Folder
    {
        QMap<QByteArray, Known> known;
        QDeadlineTimer complete; // Until then, a name that is not known does not exist.
        std::optional<FolderContent> listing;
        QHash<QByteArray, QByteArray> contents;
        QDeadlineTimer contentsFresh;
        QDeadlineTimer isAskedAbout;
        QDeadlineTimer isReadFrom;
        QDeadlineTimer kept;
        qsizetype misses = 0;
        qsizetype lastSize = 0;
        int changes = 0; // An answer that a change has overtaken is not kept.
    };
    using FolderPtr = std::shared_ptr<Folder>;

    // These need the mutex.
    FolderPtr folderAt(const QByteArray &path);
    static const Known *freshIn(const Folder &folder, const QByteArray &name);

    Result<FolderContent> fetchListing(const QByteArray &path);
    Result<FileEntry> fetchEntry(const QByteArray &path);

    MountLink &m_link;
    std::mutex m_mutex;
    QMap<QByteArray, FolderPtr> m_folders;
    QDeadlineTimer m_nextSweep;
};

} // namespace Podhatch
