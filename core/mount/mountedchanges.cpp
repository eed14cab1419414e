// The part of MountedFiles that changes names and attributes.
#include "core/files/filepath.h"
#include "core/mount/mountedfiles.h"

namespace Podhatch {

using Fuse::Refusal;

Fuse::Answer<Fuse::Attributes> MountedFiles::alter(Fuse::NodeId id, const Fuse::Alteration &alteration)
{
    const NodePtr node = m_nodes.byId(id);
    if (!node)
        return Refusal::Stale;
    if (!mayChange())
        return Refusal::ReadOnly;
    std::unique_lock lock(node->mutex);
    Result<Done> done = alteration.size ? m_open.resize(node, *alteration.size, alteration.isThroughHandle) : Done();
    // A later save would give the file another time.
    if (done && alteration.modified)
        done = m_open.save(node);
    // For a link, the session's calls would change what it leads to.
    const QByteArray path = m_nodes.pathOf(node);
    if (done && (alteration.mode || alteration.modified) && !path.isEmpty() && node->type != FileEntry::Type::Link) {
        done = setAttributes(path, alteration);
        m_cache.forget(path);
        if (const Result<FileEntry> entry = done ? m_cache.entry(path) : done.error())
            m_nodes.note(node, *entry);
    }
    lock.unlock();
    return done ? attributes(id) : refuse(done.error());
}

Result<Done> MountedFiles::setAttributes(const QByteArray &path, const Fuse::Alteration &alteration)
{
    return m_link.run([&](FileSession &session, bool) -> Result<Done> {
        const Result<FileEntry> old = session.stat(path, FileSession::Links::Keep);
        if (!old)
            return old.error();
        FileEntry wanted = old->named(path);
        wanted.mode = alteration.mode.value_or(old->mode);
        wanted.modified = alteration.modified.value_or(old->modified);
        if (old->type == FileEntry::Type::Link || (wanted.mode == old->mode && wanted.modified == old->modified))
            return Done();
        return allOf(session.setAttributes({wanted}, alteration.modified ? FileSession::Attributes::ModeAndTime
                                                                         : FileSession::Attributes::Mode));
    });
}

Fuse::Answer<Fuse::Attributes> MountedFiles::make(Fuse::NodeId folder, const QByteArray &name, FileEntry::Type type,
                                                  const Make &work)
{
    const QByteArray path = pathIn(folder, name);
    if (path.isEmpty())
        return Refusal::NotFound;
    if (!mayChange())
        return Refusal::ReadOnly;
    bool mayBeOurs = false;
    const Result<Done> made = m_link.run([&](FileSession &session, bool isRepeat) {
        mayBeOurs = isRepeat;
        return work(session, path);
    });
    m_cache.forget(path);
    if (!made && !made.error().concernsOnePath())
        return refuse(made.error());
    const Result<FileEntry> entry = m_cache.entry(path);
    if (!entry)
        return refuse(made ? entry.error() : made.error());
    // A try that the link cut short may have made it.
    if (entry->type != type || (!made && (!mayBeOurs || (type == FileEntry::Type::File && entry->size > 0))))
        return Refusal::Exists;
    m_nodes.remove(folder, name);
    return describe(m_nodes.enter(m_nodes.byId(folder), name, *entry));
}

Fuse::Answer<Fuse::Attributes> MountedFiles::makeFile(Fuse::NodeId folder, const QByteArray &name, quint32 mode)
{
    const Fuse::Answer<Fuse::Attributes> made =
        make(folder, name, FileEntry::Type::File,
             [mode](FileSession &session, const QByteArray &path) { return session.createFile(path, mode); });
    const NodePtr node = made ? m_nodes.byId(made.value.node) : nullptr;
    if (!node)
        return made;
    node->isMadeHere = true;
    std::unique_lock lock(m_vacatedMutex);
    const FileEntry old = m_vacatedUntil.hasExpired() ? FileEntry() : m_vacated;
    lock.unlock();
    if (old.name == m_nodes.pathOf(node))
        passOnOwner(old, node);
    return made;
}

void MountedFiles::noteVacated(const FileEntry &file)
{
    if (file.type != FileEntry::Type::File)
        return;
    const std::scoped_lock lock(m_vacatedMutex);
    m_vacated = file;
    m_vacatedUntil.setRemainingTime(std::chrono::seconds(30));
}

// Editors save by putting a new file in the old one's place, and give it the old one's owner. They see themselves as
// the owner of both, so it falls to us. Like them, we go on if the container does not allow it.
void MountedFiles::passOnOwner(const FileEntry &old, const NodePtr &heir)
{
    const FileEntry fresh = m_nodes.entryOf(heir);
    if (old.type != FileEntry::Type::File || (fresh.user == old.user && fresh.group == old.group))
        return;
    const QByteArray path = m_nodes.pathOf(heir);
    (void)m_link.run([&](FileSession &session, bool) {
        return allOf(session.setAttributes({old.named(path)}, FileSession::Attributes::Owner));
    });
    m_cache.forget(path);
}

Fuse::Answer<Fuse::Attributes> MountedFiles::makeFolder(Fuse::NodeId folder, const QByteArray &name, quint32 mode)
{
    Fuse::Answer<Fuse::Attributes> made =
        make(folder, name, FileEntry::Type::Folder, [](FileSession &session, const QByteArray &path) {
            return session.makeFolders({path}, FileSession::Access::Usual);
        });
    if (!made || made.value.mode == mode)
        return made;
    // Some volumes take no modes, which is no reason to fail.
    const Fuse::Answer<Fuse::Attributes> altered = alter(made.value.node, {.mode = mode});
    return altered ? altered : made;
}

Fuse::Answer<Fuse::Attributes> MountedFiles::makeLink(Fuse::NodeId folder, const QByteArray &name,
                                                      const QByteArray &shown)
{
    // A program that copies a link passes on what it has been shown.
    if (shown == LinkTarget::nowhere())
        return Refusal::NotPossible;
    const QByteArray target =
        shown.startsWith(LinkTarget::nowhere() + '/') ? shown.mid(LinkTarget::nowhere().size()) : shown;
    return make(folder, name, FileEntry::Type::Link,
                [&target](FileSession &session, const QByteArray &path) -> Result<Done> {
                    // makeLinks() may replace what is there.
                    const Result<FileEntry> there = session.stat(path, FileSession::Links::Keep);
                    if (there || there.error().kind != Error::Kind::NotFound)
                        return there ? Error(Error::Kind::File, {}) : there.error();
                    FileEntry link{path, FileEntry::Type::Link};
                    link.linkTarget = target;
                    return allOf(session.makeLinks({link}));
                });
}

// For work after which the path is gone.
Result<Done> MountedFiles::takeAway(const QByteArray &path, const Make &work)
{
    Result<Done> done = m_link.run([&](FileSession &session, bool isRepeat) -> Result<Done> {
        const Result<FileEntry> there = isRepeat ? session.stat(path, FileSession::Links::Keep) : FileEntry();
        if (there)
            return work(session, path);
        return there.error().kind == Error::Kind::NotFound ? Result(Done()) : there.error();
    });
    m_cache.forget(path);
    return done;
}

Refusal MountedFiles::refuseToDisplace(const QByteArray &path, const Error &error)
{
    const Result<FolderContent> content = error.kind == Error::Kind::File ? m_cache.list(path) : error;
    return content && (!content->entries.isEmpty() || !content->unexamined.isEmpty()) ? Refusal::NotEmpty
                                                                                      : refuse(error);
}

Refusal MountedFiles::remove(Fuse::NodeId folder, const QByteArray &name, bool isFolder)
{
    const QByteArray path = pathIn(folder, name);
    const NodePtr node = m_nodes.byName(folder, name);
    if (path.isEmpty() || !node)
        return Refusal::Stale;
    if (!mayChange())
        return Refusal::ReadOnly;
    const std::scoped_lock lock(node->mutex);
    m_open.preserve(node);
    const Result<Done> done = takeAway(path, [isFolder](FileSession &session, const QByteArray &gone) {
        return session.removeEntry(gone, isFolder ? FileEntry::Type::Folder : FileEntry::Type::File);
    });
    if (!done)
        return isFolder ? refuseToDisplace(path, done.error()) : refuse(done.error());
    noteVacated(m_nodes.entryOf(node).named(path));
    m_nodes.remove(folder, name);
    return Refusal::None;
}

Refusal MountedFiles::rename(Fuse::NodeId folder, const QByteArray &name, Fuse::NodeId newFolder,
                             const QByteArray &newName, bool mayReplace)
{
    const QByteArray from = pathIn(folder, name);
    const QByteArray to = pathIn(newFolder, newName);
    const NodePtr node = m_nodes.byName(folder, name);
    const NodePtr displaced = m_nodes.byName(newFolder, newName);
    if (from.isEmpty() || to.isEmpty() || !node || node == displaced)
        return Refusal::Stale;
    if (!mayChange())
        return Refusal::ReadOnly;
    // Between two volumes, mv would copy, and no longer in one step. A program knows what to do about that.
    const NodePtr target = m_nodes.byId(newFolder);
    if (m_nodes.entryOf(m_nodes.byId(folder)).device != m_nodes.entryOf(target).device)
        return Refusal::OtherDevice;

    std::mutex none;
    const std::scoped_lock lock(node->mutex, displaced ? displaced->mutex : none);
    // A program may rename a file before it closes it. The old one must not give way to one without its content.
    Result<Done> done = m_open.save(node);
    if (!done)
        return refuse(done.error());
    if (displaced)
        m_open.preserve(displaced);
    if (displaced && mayReplace && node->isMadeHere.exchange(false))
        passOnOwner(m_nodes.entryOf(displaced), node);
    done = takeAway(from, [&](FileSession &session, const QByteArray &) {
        return mayReplace ? session.replace(from, to) : session.rename(from, to);
    });
    m_cache.forget(to);
    if (done) {
        noteVacated(m_nodes.entryOf(node).named(from));
        m_nodes.move(node, target, newName);
        return Refusal::None;
    }
    if (!mayReplace && done.error().kind == Error::Kind::File && m_cache.entry(to))
        return Refusal::Exists;
    return node->type == FileEntry::Type::Folder ? refuseToDisplace(to, done.error()) : refuse(done.error());
}

} // namespace Podhatch
