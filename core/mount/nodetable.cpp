#include "core/mount/nodetable.h"

#include "core/files/filepath.h"

namespace Podhatch {

NodeTable::NodeTable(const QByteArray &rootPath, const FileEntry &root)
{
    const auto node = std::make_shared<MountNode>(Fuse::rootNode, root);
    node->m_top = rootPath;
    m_byId.insert(node->id, node);
}

NodePtr NodeTable::byId(Fuse::NodeId id) const
{
    const std::scoped_lock lock(m_mutex);
    return m_byId.value(id);
}

NodePtr NodeTable::byName(Fuse::NodeId folder, const QByteArray &name) const
{
    const std::scoped_lock lock(m_mutex);
    return m_byName.value({folder, name});
}

QByteArray NodeTable::pathOf(const NodePtr &node) const
{
    const std::scoped_lock lock(m_mutex);
    QByteArrayList names;
    const MountNode *at = node.get();
    for (; at && at->m_top.isEmpty(); at = at->m_parent.get())
        names.prepend(at->m_name);
    return at ? FilePath::join(at->m_top, names.join('/')) : QByteArray();
}

LinkTarget::Site NodeTable::siteOf(const NodePtr &link) const
{
    const std::scoped_lock lock(m_mutex);
    int depth = 0;
    const MountNode *at = link->m_parent.get();
    for (; at && at->m_top.isEmpty(); at = at->m_parent.get())
        ++depth;
    return at ? LinkTarget::Site{at->m_top, depth} : LinkTarget::Site{"/", 0};
}

FileEntry NodeTable::entryOf(const NodePtr &node) const
{
    const std::scoped_lock lock(m_mutex);
    return node->m_entry;
}

void NodeTable::note(const NodePtr &node, const FileEntry &entry)
{
    const std::scoped_lock lock(m_mutex);
    node->m_entry = entry;
}

NodePtr NodeTable::enter(const NodePtr &folder, const QByteArray &name, const FileEntry &entry, const QByteArray &top)
{
    const std::scoped_lock lock(m_mutex);
    NodePtr node = m_byName.value({folder->id, name});
    if (!node || node->type != entry.type || node->m_top != top) {
        unname(node);
        node = std::make_shared<MountNode>(++m_lastId, entry);
        node->m_parent = folder;
        node->m_name = name;
        node->m_top = top;
        m_byId.insert(node->id, node);
        m_byName.insert({folder->id, name}, node);
    }
    node->m_entry = entry;
    ++node->m_lookups;
    return node;
}

void NodeTable::forget(Fuse::NodeId id, quint64 times)
{
    const std::scoped_lock lock(m_mutex);
    const NodePtr node = id == Fuse::rootNode ? nullptr : m_byId.value(id);
    if (!node)
        return;
    node->m_lookups -= std::min(times, node->m_lookups);
    if (node->m_lookups == 0) {
        unname(node);
        m_byId.remove(id);
    }
}

void NodeTable::remove(Fuse::NodeId folder, const QByteArray &name)
{
    const std::scoped_lock lock(m_mutex);
    unname(m_byName.value({folder, name}));
}

void NodeTable::move(const NodePtr &node, const NodePtr &folder, const QByteArray &name)
{
    const std::scoped_lock lock(m_mutex);
    unname(m_byName.value({folder->id, name}));
    unname(node);
    if (!m_byId.contains(node->id))
        return;
    node->m_parent = folder;
    node->m_name = name;
    m_byName.insert({folder->id, name}, node);
}

void NodeTable::unname(const NodePtr &node)
{
    if (node && node->m_parent)
        m_byName.remove({std::exchange(node->m_parent, {})->id, node->m_name});
}

} // namespace Podhatch
