#include "core/mount/draft.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/document.h"
#include "core/files/filepath.h"
#include "core/mount/readahead.h"
#include "core/platform/descriptors.h"
#include "core/platform/disk.h"

#include <QDir>
#include <QStandardPaths>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Opening = FileSession::Opening;

// The temporary folder is often in memory.
QString draftFolder()
{
    const QString cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
    return QDir().mkpath(cache) && QFileInfo(cache).isWritable() ? cache : QDir::tempPath();
}

Error changedMeanwhile(const QByteArray &path)
{
    return {Error::Kind::Changed,
            Tr::tr("Another program has changed or deleted %1 while it was open.").arg(FilePath::display(path))};
}

Result<FileEntry> regularFileAt(FileSession &session, const QByteArray &path)
{
    Result<FileEntry> entry = session.stat(path, FileSession::Links::Keep);
    if (entry ? entry->type != FileEntry::Type::File : entry.error().kind == Error::Kind::NotFound)
        return changedMeanwhile(path);
    return entry;
}

} // namespace

Draft::Draft(const FileEntry &file, MountLink &link)
    : m_link(link)
    , m_origin(file)
    , m_file(draftFolder() + "/podhatch-draft-XXXXXX"_L1)
    , m_size(std::max<qint64>(file.size, 0))
    , m_absent(m_size)
    , m_stored(m_size)
{
}

Result<std::unique_ptr<Draft>> Draft::of(const FileEntry &file, MountLink &link)
{
    if (!Descriptors::areFree(Descriptors::forForwardedClient()))
        return Error(Error::Kind::Rejected, Tr::tr("Programs have too many of the mount's files open."));
    std::unique_ptr<Draft> draft(new Draft(file, link));
    if (!static_cast<QIODevice &>(draft->m_file).open(QIODevice::ReadWrite | QIODevice::Unbuffered))
        return draft->localError();
    return draft;
}

bool Draft::hasRoomFor(qint64 size)
{
    qint64 free = 0;
    return !Disk::freeSpace(QFile::encodeName(draftFolder()), free) && size <= free / 2;
}

Error Draft::localError() const
{
    return {m_file.error() == QFile::ResourceError ? Error::Kind::NoSpace : Error::Kind::Rejected,
            sentence(Tr::tr("Cannot keep a file in %1: %2").arg(printable(draftFolder()), m_file.errorString()))};
}

Result<Done> Draft::put(qint64 offset, QByteArrayView bytes)
{
    if (!m_file.seek(offset) || m_file.write(bytes.data(), bytes.size()) != bytes.size())
        return localError();
    return Done();
}

Result<Done> Draft::pass(qint64 from, qint64 size, const FileSession::Sink &sink)
{
    constexpr qint64 block = qint64(256) << 10;
    for (qint64 done = 0; done < size; done += block) {
        if (m_link.isStopped())
            return Worker::cancelledError();
        const qint64 wanted = std::min(block, size - done);
        const QByteArray bytes = m_file.seek(from + done) ? m_file.read(wanted) : QByteArray();
        if (Result<Done> taken = bytes.size() == wanted ? sink(bytes) : localError(); !taken)
            return taken;
    }
    return Done();
}

// Whether the file has these bytes of the draft `at` that place. Without a checksum, that cannot be told.
Result<bool> Draft::isHeldBy(FileSession &session, const QByteArray &path, qint64 at, qint64 from, qint64 size)
{
    if (session.checksumKinds().isEmpty())
        return false;
    const Checksum::Kind kind = session.checksumKinds().first();
    Checksum ours(kind);
    const Result<Done> summed = pass(from, size, [&ours](QByteArrayView bytes) {
        ours.add(bytes);
        return Done();
    });
    const Result<QByteArray> theirs = summed ? session.checksum(kind, path, at, size) : summed.error();
    return theirs ? Result(*theirs == ours.result()) : theirs.error();
}

Result<Done> Draft::fetch(const QByteArray &path, const Progress &progress)
{
    if (m_absent == 0)
        return Done();
    if (path.isEmpty())
        return changedMeanwhile(m_origin.name);
    if (!hasRoomFor(m_absent))
        return Error(Error::Kind::NoSpace,
                     Tr::tr("%1 has %2, for which %3 has too little room.")
                         .arg(FilePath::display(path), formatSize(m_absent), printable(draftFolder())));
    qint64 have = 0;
    const FileSession::Sink keep = [&](QByteArrayView bytes) {
        Result<Done> kept = put(have, bytes);
        have += bytes.size();
        if (progress)
            progress(have, m_absent);
        return kept;
    };
    const auto step = [&](FileSession &session, bool) -> Result<Done> {
        if (session.checksumKinds().isEmpty())
            have = 0;
        const bool isPieced = have > 0;
        const Result<qint64> read = have < m_absent ? session.read(path, have, m_absent - have, keep) : qint64(0);
        if (!read && read.error().kind == Error::Kind::Damaged)
            have = 0;
        const Result<FileEntry> now = read ? regularFileAt(session, path) : read.error();
        if (!now)
            return now.error();
        if (have != m_absent || isAnotherFile(*now, m_origin))
            return changedMeanwhile(path);
        const Result<bool> isSame = isPieced ? isHeldBy(session, path, 0, 0, have) : true;
        if (!isSame)
            return isSame.error();
        return *isSame ? Result(Done()) : changedMeanwhile(path);
    };
    Result<Done> fetched = m_link.run(step, [&have] { return have; });
    if (fetched)
        m_absent = 0;
    return fetched;
}

Result<QByteArray> Draft::read(const QByteArray &path, qint64 offset, qint64 size)
{
    QByteArray content;
    Result<Done> done = offset < m_absent ? fetch(path) : Done();
    if (done)
        done = pass(offset, std::min(size, m_size - offset), [&content](QByteArrayView bytes) {
            content.append(bytes);
            return Done();
        });
    return done ? Result(content) : done.error();
}

Result<Done> Draft::write(const QByteArray &path, qint64 offset, QByteArrayView bytes)
{
    Result<Done> done = offset < m_stored ? fetch(path) : Done();
    if (done)
        done = put(offset, bytes);
    if (done) {
        m_isRewritten |= offset < m_stored;
        m_onlyAppends = false;
        m_size = std::max(m_size, offset + bytes.size());
    }
    return done;
}

Result<Done> Draft::append(QByteArrayView bytes)
{
    Result<Done> done = put(m_size, bytes);
    if (done)
        m_size += bytes.size();
    return done;
}

Result<Done> Draft::resize(const QByteArray &path, qint64 size)
{
    const qint64 absent = std::exchange(m_absent, std::min(m_absent, size));
    Result<Done> done = size < m_stored ? fetch(path) : Done();
    // A write that failed halfway may have left bytes beyond the end.
    if (done && (!m_file.resize(std::min(size, m_size)) || !m_file.resize(size)))
        done = localError();
    if (!done) {
        m_absent = absent;
        return done;
    }
    // A file that was taken for empty may have grown since.
    m_isRewritten |= size < m_stored || size == 0;
    m_onlyAppends = false;
    m_size = size;
    return done;
}

Result<Done> Draft::save(const QByteArray &path)
{
    if (!isUnsaved())
        return Done();
    Result<Done> saved = m_link.allowChange();
    if (!saved)
        return saved;
    // The program that has made a read-only file may write to it, but a new opening may not.
    m_wasSavedWhole = m_isRewritten || (m_stored == 0 && !m_onlyAppends) || (m_origin.mode & 0200U) == 0;
    if (m_size == 0) {
        saved = saveEmpty(path);
    } else if (m_wasSavedWhole) {
        saved = fetch(path);
        if (saved)
            saved = saveWhole(path);
    } else {
        saved = saveAddition(path);
    }
    if (saved) {
        m_stored = m_size;
        m_isRewritten = false;
        m_onlyAppends = true;
        m_additionAt.reset();
    }
    return saved;
}

// Sends the draft `from` there on, to that place `at` the file's end.
Result<Done> Draft::send(FileSession &session, const QByteArray &path, Opening opening, qint64 at, qint64 from)
{
    const Result<std::unique_ptr<FileWriter>> writer = session.write(path, opening, at);
    if (!writer)
        return writer.error();
    Result<Done> sent = pass(from, m_size - from, [&writer](QByteArrayView bytes) { return (*writer)->write(bytes); });
    if (sent)
        sent = (*writer)->finish();
    return sent && session.checksumKinds().isEmpty() ? session.checkSize(path, at + m_size - from) : sent;
}

// In place, so that a program which has a log open goes on with the same file.
Result<Done> Draft::saveEmpty(const QByteArray &path)
{
    return m_link.run([&](FileSession &session, bool) {
        const Result<FileEntry> old = regularFileAt(session, path);
        return old ? send(session, path, Opening::Overwrite, 0, 0) : old.error();
    });
}

Result<Done> Draft::saveAddition(const QByteArray &path)
{
    const qint64 added = m_size - m_stored;
    qint64 arrived = 0;
    const auto step = [&](FileSession &session, bool) -> Result<Done> {
        const Result<FileEntry> old = regularFileAt(session, path);
        if (!old)
            return old.error();
        if (!m_additionAt && !m_onlyAppends && old->size != m_stored)
            return changedMeanwhile(path);
        m_additionAt = m_additionAt.value_or(old->size);
        arrived = std::min(old->size - *m_additionAt, added);
        const Result<bool> isOurs =
            arrived > 0 ? isHeldBy(session, path, *m_additionAt, m_stored, arrived) : arrived == 0;
        if (!isOurs)
            return isOurs.error();
        if (!*isOurs)
            return m_onlyAppends ? findAddition(session, path) : changedMeanwhile(path);
        const Opening opening = m_onlyAppends ? Opening::AppendAnywhere : Opening::Append;
        return arrived == added ? Done() : send(session, path, opening, old->size, m_stored + arrived);
    };
    return m_link.run(step, [&arrived] { return arrived; });
}

// In a log, another program's lines may have come before it.
Result<Done> Draft::findAddition(FileSession &session, const QByteArray &path)
{
    constexpr qint64 farthest = qint64(4) << 20;
    QByteArray ours;
    QByteArray theirs;
    const auto into = [](QByteArray &kept) {
        return [&kept](QByteArrayView bytes) {
            kept.append(bytes);
            return Done();
        };
    };
    const Result<Done> passed =
        m_size - m_stored <= farthest ? pass(m_stored, m_size - m_stored, into(ours)) : changedMeanwhile(path);
    const Result<qint64> read = passed ? session.read(path, *m_additionAt, farthest, into(theirs)) : passed.error();
    if (!read)
        return read.error();
    return theirs.contains(ours) ? Result(Done()) : changedMeanwhile(path);
}

Result<Done> Draft::stage(FileSession &session, const QByteArray &staged, bool isRepeat, qint64 &arrived)
{
    arrived = 0;
    if (!isRepeat)
        return send(session, staged, Opening::Create, 0, 0);
    const Result<FileEntry> partial = session.stat(staged, FileSession::Links::Keep);
    if (!partial && partial.error().kind != Error::Kind::NotFound)
        return partial.error();
    const bool mayBeOurs = partial && partial->size > 0 && partial->size <= m_size;
    const Result<bool> isOurs = mayBeOurs ? isHeldBy(session, staged, 0, 0, partial->size) : false;
    if (!isOurs)
        return isOurs.error();
    if (!*isOurs) {
        const Result<Done> removed = allOf(session.remove({staged}));
        return removed ? send(session, staged, Opening::Create, 0, 0) : removed;
    }
    arrived = partial->size;
    return arrived == m_size ? Done() : send(session, staged, Opening::Append, arrived, arrived);
}

// A program that may write a file expects that to work, so where the file cannot be replaced it is written in place.
Result<Done> Draft::saveWhole(const QByteArray &path)
{
    const QByteArray staging = FilePath::staging(FilePath::parent(path), FilePath::newStagingId());
    const QByteArray staged = FilePath::join(staging, FilePath::name(path));
    qint64 arrived = 0;
    bool mayBeLeft = false;
    const auto step = [&](FileSession &session, bool isRepeat) -> Result<Done> {
        const Result<FileEntry> old = regularFileAt(session, path);
        if (!old)
            return old.error();
        mayBeLeft = true;
        if (Result<Done> made = session.makeFolders({staging}, FileSession::Access::Private); !made) {
            if (!made.error().concernsOnePath() && made.error().kind != Error::Kind::MissingTool)
                return made;
            mayBeLeft = false;
            return send(session, path, Opening::Overwrite, 0, 0);
        }
        Result<Done> saved = stage(session, staged, isRepeat, arrived);
        if (saved)
            saved = replaceFromStaging(session, staged, m_size, path, old, true);
        if (saved)
            mayBeLeft = !allOf(session.remove({staging}));
        return saved;
    };
    m_link.journal().add(staging);
    const Result<Done> saved = m_link.run(step, [&arrived] { return arrived; });
    if (mayBeLeft)
        m_link.discard(staging);
    else
        m_link.journal().forget({staging});
    return saved ? saved : FilePath::asIfInPlace(saved.error(), staging);
}

} // namespace Podhatch
