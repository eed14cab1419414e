#include "core/files/document.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"

namespace Podhatch {

namespace {

Result<Done> checkUnchanged(FileSession &session, const Document &loaded, const Result<FileEntry> &now)
{
    const QString name = FilePath::display(loaded.path);
    if (!now)
        return Error(Error::Kind::Changed, Tr::tr("%1 has been deleted since it was opened.").arg(name));
    const Error changed(Error::Kind::Changed, Tr::tr("%1 has changed since it was opened.").arg(name));
    if (now->size > loaded.content.size())
        return changed;
    const Result<QByteArray> content =
        session.readAll(loaded.path, std::max<qint64>(loaded.content.size() * 2, 1 << 20));
    if (!content)
        return content.error();
    return *content == loaded.content ? Result(Done()) : changed;
}

Error onlyInPlace(const QByteArray &path, const QString &reason)
{
    return {Error::Kind::Busy, Tr::tr("%1 cannot be replaced in one step: %2.").arg(FilePath::display(path), reason),
            Tr::tr("It can be written in place, but a failure halfway would leave it damaged.")};
}

} // namespace

Result<Done> replaceFromStaging(FileSession &session, const QByteArray &staged, qint64 size, const QByteArray &path,
                                const Result<FileEntry> &old, bool inPlace)
{
    if (old) {
        const Result<FileEntry> fresh = session.stat(staged, FileSession::Links::Keep);
        if (!fresh)
            return fresh.error();
        const bool hasOwner = fresh->user == old->user && fresh->group == old->group;
        const Result<PathErrors> set = session.setAttributes(
            {old->named(staged)}, hasOwner ? FileSession::Attributes::Mode : FileSession::Attributes::OwnerAndMode);
        if (!set)
            return set.error();
        if (!set->isEmpty() && (!hasOwner || fresh->mode != old->mode)) {
            if (Result<Done> writable = session.checkWritable(path); !writable)
                return writable;
            return inPlace ? session.overwrite(staged, path)
                           : onlyInPlace(path, Tr::tr("a new file would not have its owner"));
        }
    }
    Result<Done> moved = allOf(session.move({{staged, FilePath::parent(path)}}));
    if (moved)
        return session.checkSize(path, size);
    if (moved.error().kind != Error::Kind::Busy)
        return moved;
    if (Result<Done> writable = session.checkWritable(path); !writable)
        return writable;
    return inPlace ? session.overwrite(staged, path) : onlyInPlace(path, Tr::tr("it is a mount point"));
}

Result<Document> loadDocument(FileSession &session, const QByteArray &path, qint64 limit)
{
    const Result<QByteArray> real = session.realPath(path);
    const Result<FileEntry> entry = real ? session.stat(*real, FileSession::Links::Follow) : real.error();
    if (!entry)
        return entry.error();
    if (entry->type != FileEntry::Type::File)
        return Error(Error::Kind::File, Tr::tr("%1 is not a regular file.").arg(FilePath::display(path)));
    if (entry->size > limit) {
        return Error(Error::Kind::File,
                     Tr::tr("%1 has %2, and the limit for opening it here is %3.")
                         .arg(FilePath::display(path), formatSize(entry->size), formatSize(limit)),
                     Tr::tr("Download it instead."));
    }
    const Result<QByteArray> content = session.readAll(*real, limit);
    if (!content)
        return content.error();
    return Document{*real, *content};
}

Result<Done> saveDocument(const FileSystem &system, FileSession &session, const Document &loaded,
                          const QByteArray &content, SaveConsent consent)
{
    const Result<FileEntry> old = session.stat(loaded.path, FileSession::Links::Follow);
    if (!old && old.error().kind != Error::Kind::NotFound)
        return old.error();
    if (old && old->type != FileEntry::Type::File)
        return Error(Error::Kind::File, Tr::tr("%1 is no longer a regular file.").arg(FilePath::display(loaded.path)));
    if (Result<Done> same = consent.despiteChanges ? Done() : checkUnchanged(session, loaded, old); !same)
        return same;

    const QByteArray folder = FilePath::parent(loaded.path);
    const QByteArray staging = FilePath::staging(folder, FilePath::newStagingId());
    if (Result<Done> made = session.makeFolders({staging}, FileSession::Access::Private); !made) {
        if (!made.error().concernsOnePath() && made.error().kind != Error::Kind::MissingTool)
            return made;
        if (Result<Done> writable = session.checkWritable(loaded.path); !writable)
            return writable.error().concernsOnePath() ? FilePath::asIfInPlace(made.error(), staging) : writable;
        return consent.inPlace ? session.writeAll(loaded.path, FileSession::Opening::Overwrite, content)
                               : onlyInPlace(loaded.path, Tr::tr("no temporary file can be made beside it"));
    }

    const QByteArray staged = FilePath::join(staging, FilePath::name(loaded.path));
    Result<Done> saved = session.writeAll(staged, FileSession::Opening::Create, content);
    if (saved)
        saved = replaceFromStaging(session, staged, content.size(), loaded.path, old, consent.inPlace);
    if (!session.isUsable() || !session.remove({staging}))
        (void)system.cleanUp({staging}, session.name());
    return saved ? saved : FilePath::asIfInPlace(saved.error(), staging);
}

} // namespace Podhatch
