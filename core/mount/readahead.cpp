#include "core/mount/readahead.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

namespace Podhatch {

namespace {

constexpr qint64 largestReadAhead = qint64(16) << 20;
constexpr qint64 smallestReadAhead = qint64(16) << 10;
constexpr int readingsOfAPiece = 3;

Error changedWhileRead(const QByteArray &path)
{
    return {Error::Kind::Changed, Tr::tr("%1 has changed while it was being read.").arg(FilePath::display(path))};
}

} // namespace

bool isAnotherFile(const FileEntry &now, const FileEntry &before)
{
    return now.type != before.type
        || (now.inode != before.inode
            && (now.size != before.size || now.modified != before.modified || now.changed != before.changed));
}

Result<Done> ReadAhead::begin(const QByteArray &path, const FileEntry &expected)
{
    clear();
    return fetch(path, 0, firstPiece, expected.size < firstPiece ? &expected : nullptr);
}

void ReadAhead::beginWith(const QByteArray &wholeContent, const FileEntry &file)
{
    clear();
    m_file = file;
    m_piece = wholeContent;
    m_reachesEnd = true;
    m_fresh.setRemainingTime(std::chrono::seconds(1));
}

void ReadAhead::clear()
{
    m_file.reset();
    m_offset = 0;
    m_piece.clear();
    m_reachesEnd = false;
}

std::optional<qint64> ReadAhead::sizeSeen() const
{
    if (m_reachesEnd)
        return end();
    return m_file ? std::optional(m_file->size) : std::nullopt;
}

Result<QByteArray> ReadAhead::read(const QByteArray &path, qint64 offset, qint64 size)
{
    // A program that goes back to the start wants the file as it is now. One that follows a log asks again at the end.
    const bool isOld = m_fresh.hasExpired() && !m_wantsOneVersion && !path.isEmpty();
    if (isOld && offset == 0) {
        clear();
    } else if (isOld && offset != m_position) {
        m_piece.clear();
        m_reachesEnd = false;
    }
    if (isOld && m_reachesEnd && offset >= end()) {
        // A file that has lost its name ends where it did.
        const Result<Done> more = fetch(path, offset, firstPiece);
        if (!more && more.error().kind != Error::Kind::Changed && more.error().kind != Error::Kind::NotFound)
            return more.error();
    }

    QByteArray bytes;
    while (bytes.size() < size) {
        const qint64 at = offset + bytes.size();
        if (at >= m_offset && at < end()) {
            bytes.append(QByteArrayView(m_piece).sliced(at - m_offset, std::min(size - bytes.size(), end() - at)));
            continue;
        }
        if (at >= end() && m_reachesEnd)
            break;
        const qint64 piece =
            at == end() ? std::clamp<qint64>(4 * m_piece.size(), firstPiece, largestReadAhead) : firstPiece;
        if (const Result<Done> fetched = fetch(path, at, piece); !fetched)
            return fetched.error();
    }
    m_position = offset + bytes.size();
    return bytes;
}

// A new file may get the number of the one that it replaces.
Result<Done> ReadAhead::checkLastPiece(FileSession &session, const QByteArray &path) const
{
    if (m_piece.isEmpty() || session.checksumKinds().isEmpty())
        return Done();
    const Checksum::Kind kind = session.checksumKinds().first();
    const Result<QByteArray> sum = session.checksum(kind, path, m_offset, m_piece.size());
    if (!sum)
        return sum.error();
    return *sum == Checksum::of(kind, m_piece) ? Result(Done()) : changedWhileRead(path);
}

// A file that is as `small` as expected comes in one piece, and so needs no look before and after.
Result<Done> ReadAhead::fetch(const QByteArray &path, qint64 offset, qint64 size, const FileEntry *small)
{
    if (path.isEmpty())
        return Error(Error::Kind::Changed, Tr::tr("The file has been deleted while it was being read."));
    QByteArray piece;
    std::optional<FileEntry> before = m_file;
    const auto step = [&](FileSession &session, bool isRepeat) -> Result<Done> {
        // A link that keeps breaking may still carry a smaller piece.
        if (isRepeat)
            size = std::max(size / 4, smallestReadAhead);
        if (!m_file && !small) {
            const Result<FileEntry> first = session.stat(path, FileSession::Links::Keep);
            if (!first)
                return first.error();
            before = *first;
        }
        piece.clear();
        const Result<qint64> read = session.read(path, offset, size, [&piece](QByteArrayView bytes) {
            piece.append(bytes);
            return Done();
        });
        if (!read)
            return read.error();
        if (small && piece.size() == small->size && piece.size() < size) {
            before = *small;
            return Done();
        }
        const Result<FileEntry> after = session.stat(path, FileSession::Links::Keep);
        if (!after)
            return after.error();
        if (before
            && (isAnotherFile(*after, *before)
                || (m_wantsOneVersion && after->modified != before->modified && after->size <= before->size)
                || (m_wantsOneVersion && after->size < before->size)))
            return changedWhileRead(path);
        const bool goesOnInChanged =
            m_file && offset == end() && (after->changed != m_file->changed || after->size != m_file->size);
        if (Result<Done> same = goesOnInChanged ? checkLastPiece(session, path) : Done(); !same)
            return same;
        before = *after;
        return Done();
    };
    Result<Done> done = m_link.run(step);
    for (int reading = 1; reading < readingsOfAPiece && !done && done.error().kind == Error::Kind::Changed; ++reading)
        done = m_link.run(step);
    if (!done)
        return done;
    m_file = before;
    m_offset = offset;
    m_piece = piece;
    m_reachesEnd = piece.size() < size;
    m_fresh.setRemainingTime(std::chrono::seconds(1));
    return done;
}

} // namespace Podhatch
