#pragma once

#include "core/mount/draft.h"
#include "core/mount/linktarget.h"
#include "core/platform/fuse/fusehandler.h"

namespace Podhatch {

// A file, folder or link that the system knows by a number. It keeps that number through a rename, and it outlives its
// name for as long as a program has it open.
class MountNode
{
public:
    MountNode(Fuse::NodeId id, const FileEntry &entry)
        : id(id)
        , type(entry.type)
        , m_entry(entry)
    {
    }

    const Fuse::NodeId id;
    const FileEntry::Type type;

    // For OpenFiles. The mutex may be held for a whole transfer, so what attributes need is beside it.
    std::mutex mutex;
    std::unique_ptr<Draft> draft;
    int writers = 0;
    int saves = 0;
    bool awaitsContent = false;           // It was emptied as it was opened, and nothing has been written yet.
    bool hasFailed = false;               // A program has been told that its changes were not saved.
    std::atomic<bool> isMadeHere = false; // It is a new file, and has replaced none yet.
    std::atomic<int> handles = 0;
    std::atomic<qint64> draftSize = -1; // While the draft counts, and not the file.
    std::atomic<qint64> draftTime = 0;  // Of the last write that is not saved.

private:
    friend class NodeTable;

    FileEntry m_entry;
    std::shared_ptr<MountNode> m_parent; // None for the root, and once it has lost its name.
    QByteArray m_name;
    QByteArray m_top; // The real path of one that is the top of a tree.
    quint64 m_lookups = 0;
};
using NodePtr = std::shared_ptr<MountNode>;

// For any thread.
class NodeTable
{
public:
    NodeTable(const QByteArray &rootPath, const FileEntry &root);

    NodePtr byId(Fuse::NodeId id) const;
    NodePtr byName(Fuse::NodeId folder, const QByteArray &name) const;
    QByteArray pathOf(const NodePtr &node) const; // Empty if it has none.
    LinkTarget::Site siteOf(const NodePtr &link) const;
    FileEntry entryOf(const NodePtr &node) const; // As last seen.
    void note(const NodePtr &node, const FileEntry &entry);

    // Counts a lookup. With a `top`, the node stands for that path, wherever it is in the mount.
    NodePtr enter(const NodePtr &folder, const QByteArray &name, const FileEntry &entry, const QByteArray &top = {});
    void forget(Fuse::NodeId id, quint64 times);
    void remove(Fuse::NodeId folder, const QByteArray &name);
    void move(const NodePtr &node, const NodePtr &folder, const QByteArray &name);

private:
    using Key = std::pair<Fuse::NodeId, QByteArray>;

    void unname(const NodePtr &node);

    mutable std::mutex m_mutex;
    QHash<Fuse::NodeId, NodePtr> m_byId;
    QHash<Key, NodePtr> m_byName;
    Fuse::NodeId m_lastId = Fuse::rootNode;
};

} // namespace Podhatch
