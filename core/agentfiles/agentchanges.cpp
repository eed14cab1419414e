#include "core/agentfiles/agentsession.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/platform/disk.h"

namespace Podhatch {

Result<Done> AgentSession::makeFolders(const QByteArrayList &paths, Access access)
{
    for (const QByteArray &path : paths)
        ask(AgentFiles::MakeFolder{access == Access::Private}, path);
    return allOf(confirmEach(access == Access::Private ? Deed::WriteIn : Deed::Create, paths));
}

Result<PathErrors> AgentSession::makeLinks(const QList<FileEntry> &links)
{
    QByteArrayList paths;
    for (const FileEntry &link : links) {
        ask(AgentFiles::MakeLink(), link.name, link.linkTarget);
        paths.append(link.name);
    }
    return confirmEach(Deed::Link, paths);
}

Result<PathErrors> AgentSession::setAttributes(const QList<FileEntry> &entries, Attributes which)
{
    QByteArrayList paths;
    for (const FileEntry &entry : entries) {
        if (which == Attributes::Owner || which == Attributes::OwnerAndMode) {
            ask(AgentFiles::SetOwner{entry.user, entry.group}, entry.name);
            paths.append(entry.name);
        }
        if (which != Attributes::Owner) {
            ask(AgentFiles::SetMode{entry.mode, which == Attributes::ExactMode, which == Attributes::ModeAndTime,
                                    Agent::Number(entry.modified)},
                entry.name);
            paths.append(entry.name);
        }
    }
    return confirmEach(Deed::Change, paths);
}

Result<PathErrors> AgentSession::move(const QList<Move> &moves)
{
    for (const Move &each : moves)
        ask(AgentFiles::Rename{true}, each.path, FilePath::join(each.folder, FilePath::name(each.path)));
    PathErrors errors;
    for (const Move &each : moves) {
        const Result<Answer> answered = m_line.answer();
        if (!answered)
            return answered.error();
        if (answered->error == 0)
            continue;
        // NotFound is kept for a path that is gone itself.
        Error error = errorOf(answered->error, Deed::Write, each.path);
        if (error.kind == Error::Kind::NotFound && answered->value != 0)
            error.kind = Error::Kind::File;
        errors.append({each.path, error});
    }
    return errors;
}

Result<QList<bool>> AgentSession::canMoveInto(const QByteArray &staging, const QByteArrayList &folders)
{
    const QByteArray probe = FilePath::name(staging);
    for (const QByteArray &folder : folders)
        ask(AgentFiles::Reach(), FilePath::join(staging, probe), FilePath::join(folder, probe));
    QList<bool> reached;
    while (reached.size() < folders.size()) {
        const Result<Answer> answered = m_line.answer();
        if (!answered)
            return answered.error();
        reached.append(answered->error == 0);
    }
    return reached;
}

Result<Done> AgentSession::rename(const QByteArray &from, const QByteArray &to)
{
    ask(AgentFiles::Rename{false}, from, to);
    return confirm(Deed::Rename, from);
}

Result<Done> AgentSession::replace(const QByteArray &from, const QByteArray &to)
{
    ask(AgentFiles::Rename{true}, from, to);
    const Result<Answer> answered = m_line.answer();
    if (!answered || answered->error == 0)
        return answered ? Result(Done()) : answered.error();
    Error error = errorOf(answered->error, Deed::Rename, from);
    if (Disk::Fault(int(answered->error)).crossesMounts())
        error.kind = Error::Kind::OtherMount;
    return error;
}

Result<PathErrors> AgentSession::remove(const QByteArrayList &paths)
{
    QByteArrayList asked;
    PathErrors refused;
    for (const QByteArray &path : paths) {
        // As rm does, this refuses "/", "." and "..". With a slash at its end, a link would be followed.
        if (const QByteArray last = FilePath::name(path); FilePath::isPlainName(last)) {
            ask(AgentFiles::Remove{AgentFiles::Remove::tree}, FilePath::join(FilePath::parent(path), last));
            asked.append(path);
        } else {
            refused.append({path, {Error::Kind::File, Tr::tr("%1 may not be deleted.").arg(where(path))}});
        }
    }
    const Result<PathErrors> errors = confirmEach(Deed::Delete, asked);
    return errors ? Result(refused + *errors) : errors;
}

Result<Done> AgentSession::createFile(const QByteArray &path, quint32 mode)
{
    ask(AgentFiles::MakeFile{mode}, path);
    return confirm(Deed::Create, path);
}

Result<Done> AgentSession::removeEntry(const QByteArray &path, FileEntry::Type type)
{
    using AgentFiles::Remove;
    ask(Remove{type == FileEntry::Type::Folder ? Remove::emptyFolder : Remove::file}, path);
    return confirm(Deed::Delete, path);
}

} // namespace Podhatch
