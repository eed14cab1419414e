#pragma once

#include "core/mount/entrycache.h"
#include "core/mount/nodetable.h"
#include "core/mount/readahead.h"

namespace Podhatch {

// What a mount has to tell the user, from any thread.
struct MountNews
{
    std::function<void(const Error &)> failed;
    // For files that are handed over: how far one has come, that it is there, or that there is no room to keep it.
    std::function<void(const QByteArray &path, qint64 done, qint64 total)> fetching;
    std::function<void()> fetched;
    std::function<void(const QByteArray &path)> passingOn;
};

// The content of the files that programs have open in a mount. Writes go to a Draft, which is saved when a program
// closes or syncs the file, so that those calls can report a failure.
class OpenFiles
{
public:
    // If it `handsOver`, opening a file fetches all of it. A file manager creates its copy only after that, so a
    // failure leaves it no short file.
    OpenFiles(MountLink &link, EntryCache &cache, NodeTable &nodes, MountNews news, bool handsOver);

    Result<Fuse::HandleId> open(const NodePtr &node, Fuse::Opening opening);
    Result<QByteArray> read(Fuse::HandleId id, qint64 offset, qint64 size);
    Result<Done> write(Fuse::HandleId id, qint64 offset, QByteArrayView bytes);
    Result<Done> flush(Fuse::HandleId id);
    Result<Done> sync(Fuse::HandleId id);
    void release(Fuse::HandleId id);

    // These need the node's mutex.
    Result<Done> resize(const NodePtr &node, qint64 size, bool isThroughHandle);
    Result<Done> save(const NodePtr &node);
    void preserve(const NodePtr &node); // It is about to lose its name, and programs may still be reading it.

    int count() const;
    QByteArrayList unsaved() const;

private:
    struct Handle
    {
        NodePtr node;
        Fuse::Opening opening;
        ReadAhead reading;
        int saves = 0; // Of the node, when the reading began.
    };

    std::shared_ptr<Handle> handle(Fuse::HandleId id) const;
    Result<Done> openToWrite(const Handle &handle, const QByteArray &path);
    Result<Done> openToRead(Handle &handle, const QByteArray &path);
    Result<Done> handOver(Handle &handle, const QByteArray &path);
    Result<Done> startDraft(const NodePtr &node, const QByteArray &path, bool needsSize);
    static void noteWritten(MountNode &node);
    static void dropDraft(MountNode &node);

    MountLink &m_link;
    EntryCache &m_cache;
    NodeTable &m_nodes;
    const MountNews m_news;
    const bool m_handsOver;

    mutable std::mutex m_mutex;
    QHash<Fuse::HandleId, std::shared_ptr<Handle>> m_handles;
    Fuse::HandleId m_lastId = 0;
    std::atomic<int> m_opening = 0;
};

} // namespace Podhatch
