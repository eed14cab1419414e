#include "core/mount/mountedfiles.h"

#include "core/files/filepath.h"

namespace Podhatch {

using Fuse::Refusal;

namespace {

Fuse::Type mountedTypeOf(FileEntry::Type type)
{
    return std::array{Fuse::Type::File, Fuse::Type::Folder, Fuse::Type::Link, Fuse::Type::Other}.at(size_t(type));
}

// A session does not tell "not permitted" from its other reasons, but it is nearly always that.
Refusal refusalFor(const Error &error, Refusal usual)
{
    switch (error.kind) {
    case Error::Kind::NotFound:
        return Refusal::NotFound;
    case Error::Kind::NoSpace:
        return Refusal::NoSpace;
    case Error::Kind::Busy:
        return Refusal::Busy;
    case Error::Kind::OtherMount:
        return Refusal::OtherDevice;
    case Error::Kind::ReadOnly:
        return Refusal::ReadOnly;
    case Error::Kind::Changed:
        return Refusal::Stale;
    case Error::Kind::File:
        return usual;
    default:
        return Refusal::Failed;
    }
}

// OpenFiles has reported it.
Refusal outcomeOfSave(const Result<Done> &saved)
{
    return saved ? Refusal::None : refusalFor(saved.error(), Refusal::Failed);
}

} // namespace

MountedFiles::MountedFiles(MountLink &link, const Setup &setup)
    : m_link(link)
    , m_setup(setup)
    , m_cache(link)
    , m_nodes(setup.path, setup.root)
    , m_open(link, m_cache, m_nodes, setup.news, handsOver())
{
}

// A program can only say "input/output error", so the user is told the cause. The link reports its own state.
Refusal MountedFiles::refuse(const Error &error) const
{
    const Refusal refusal = refusalFor(error, Refusal::NotAllowed);
    const bool isNews = refusal == Refusal::Failed && error.kind != Error::Kind::ConnectionLost;
    if ((isNews || handsOver()) && error.kind != Error::Kind::Cancelled)
        m_setup.news.failed(error);
    return refusal;
}

// What is handed over is what a copy would take.
bool MountedFiles::shows(Fuse::NodeId folder, const QByteArray &name, FileEntry::Type type) const
{
    if (!handsOver())
        return true;
    return folder == Fuse::rootNode ? m_setup.handedOver.contains(name)
                                    : type != FileEntry::Type::Other && !FilePath::isStaging(name);
}

QByteArray MountedFiles::pathIn(Fuse::NodeId folder, const QByteArray &name) const
{
    const QByteArray path = m_nodes.pathOf(m_nodes.byId(folder));
    return path.isEmpty() || !FilePath::isPlainName(name) ? QByteArray() : FilePath::join(path, name);
}

// A local copy of a file must not get its setuid or setgid bit.
Fuse::Attributes MountedFiles::describe(const NodePtr &node) const
{
    const FileEntry entry = m_nodes.entryOf(node);
    const qint64 size = node->draftSize;
    const qint64 time = node->draftTime;
    return {.node = node->id,
            .type = mountedTypeOf(node->type),
            .mode = entry.mode & 01777U,
            .size = size >= 0 ? size : std::clamp<qint64>(entry.size, 0, qint64(1) << 62),
            .modified = time != 0 ? time : entry.modified,
            .changed = time != 0 ? time : entry.changed};
}

Fuse::Answer<Fuse::Attributes> MountedFiles::lookUp(Fuse::NodeId folder, const QByteArray &name)
{
    QByteArray path = pathIn(folder, name);
    if (path.isEmpty() || !shows(folder, name, FileEntry::Type::File))
        return Refusal::NotFound;
    Result<FileEntry> entry = m_cache.entry(path);
    const bool isPicked = handsOver() && folder == Fuse::rootNode;
    if (isPicked && entry && entry->type == FileEntry::Type::Link) {
        const auto real = m_link.ask<QByteArray>([&path](FileSession &session) { return session.realPath(path); });
        path = real ? FilePath::cleaned(*real) : path;
        entry = real ? m_cache.entry(path) : real.error();
    }
    if (!entry)
        return entry.error().kind == Error::Kind::NotFound && !isPicked ? Refusal::NotFound : refuse(entry.error());
    return describe(m_nodes.enter(m_nodes.byId(folder), name, *entry, isPicked ? path : QByteArray()));
}

Fuse::Answer<Fuse::Attributes> MountedFiles::attributes(Fuse::NodeId id)
{
    const NodePtr node = m_nodes.byId(id);
    if (!node)
        return Refusal::Stale;
    if (id == Fuse::rootNode || node->draftSize >= 0)
        return describe(node);
    const QByteArray path = m_nodes.pathOf(node);
    const Result<FileEntry> entry = path.isEmpty() ? Error(Error::Kind::NotFound, {}) : m_cache.entry(path);
    if (entry && entry->type == node->type)
        m_nodes.note(node, *entry);
    else if (!entry && entry.error().kind != Error::Kind::NotFound)
        return refuse(entry.error());
    else if (node->handles == 0)
        return Refusal::Stale;
    return describe(node);
}

Fuse::Answer<QByteArray> MountedFiles::linkTarget(Fuse::NodeId id)
{
    const NodePtr node = m_nodes.byId(id);
    const QByteArray path = m_nodes.pathOf(node);
    if (path.isEmpty())
        return Refusal::Stale;
    // Only a listing has the targets.
    const Result<FolderContent> listed = m_cache.list(FilePath::parent(path));
    if (!listed && !listed.error().concernsOnePath())
        return refuse(listed.error());
    const QList<FileEntry> neighbours = listed ? listed->entries : QList<FileEntry>();
    const auto link = std::ranges::lower_bound(neighbours, FilePath::name(path), {}, &FileEntry::name);
    const bool isListed = link != neighbours.end() && link->name == FilePath::name(path);
    if (const auto target = LinkTarget::fromText(isListed ? link->linkTarget : QByteArray(), m_nodes.siteOf(node)))
        return *target;
    const auto real = m_link.ask<QByteArray>([&path](FileSession &session) { return session.realPath(path); });
    if (!real && !real.error().concernsOnePath())
        return refuse(real.error());
    return real ? LinkTarget::fromRealPath(*real, m_nodes.siteOf(node)) : LinkTarget::nowhere();
}

Fuse::Answer<QList<Fuse::Item>> MountedFiles::list(Fuse::NodeId folder)
{
    const QByteArray path = m_nodes.pathOf(m_nodes.byId(folder));
    if (path.isEmpty())
        return Refusal::Stale;
    const Result<FolderContent> content = m_cache.list(path);
    if (!content)
        return refuse(content.error());
    const bool arePicked = handsOver() && folder == Fuse::rootNode; // A link among them shows as its target.
    QList<Fuse::Item> items;
    for (const FileEntry &entry : content->entries) {
        if (shows(folder, entry.name, entry.type))
            items.append({entry.name, arePicked ? Fuse::Type::Unknown : mountedTypeOf(entry.type)});
    }
    for (const PathError &other : content->unexamined) {
        if (shows(folder, other.path, FileEntry::Type::File))
            items.append({other.path, Fuse::Type::Unknown});
    }
    return items;
}

// Programs such as df ask this of every mount, and should not wait for one that is cut off.
std::optional<qint64> MountedFiles::freeSpace()
{
    if (!handsOver() && m_link.isUp()) {
        if (const auto bytes =
                m_link.ask<qint64>([this](FileSession &session) { return session.freeSpace(m_setup.path); }))
            m_freeSpace = *bytes;
    }
    const qint64 bytes = m_freeSpace;
    return bytes >= 0 ? std::optional(bytes) : std::nullopt;
}

Fuse::Answer<Fuse::HandleId> MountedFiles::open(Fuse::NodeId id, Fuse::Opening opening)
{
    const NodePtr node = m_nodes.byId(id);
    if (!node)
        return Refusal::Stale;
    if ((opening.writes || opening.truncates) && !mayChange())
        return Refusal::ReadOnly;
    const Result<Fuse::HandleId> handle = m_open.open(node, opening);
    if (handle)
        return *handle;
    // The file may have gone in the last second. A program that wants it made then gets a new one.
    const QByteArray path = m_nodes.pathOf(node);
    if (handle.error().concernsOnePath() && !handsOver()) {
        if (!path.isEmpty())
            m_cache.forget(path);
        if (attributes(id).refusal == Refusal::Stale)
            return Refusal::Stale;
    }
    const Refusal refusal = refuse(handle.error());
    return refusal == Refusal::Stale ? Refusal::Failed : refusal; // The system would open it once more.
}

Fuse::Answer<QByteArray> MountedFiles::read(Fuse::HandleId handle, qint64 offset, qint64 size)
{
    const Result<QByteArray> bytes = m_open.read(handle, offset, size);
    if (bytes)
        return *bytes;
    const Refusal refusal = refuse(bytes.error());
    return refusal == Refusal::NotFound ? Refusal::Stale : refusal;
}

Refusal MountedFiles::write(Fuse::HandleId handle, qint64 offset, QByteArrayView bytes)
{
    if (!mayChange())
        return Refusal::ReadOnly;
    const Result<Done> written = m_open.write(handle, offset, bytes);
    return written ? Refusal::None : refuse(written.error());
}

Refusal MountedFiles::flush(Fuse::HandleId handle)
{
    return outcomeOfSave(m_open.flush(handle));
}

Refusal MountedFiles::sync(Fuse::HandleId handle)
{
    return outcomeOfSave(m_open.sync(handle));
}

} // namespace Podhatch
