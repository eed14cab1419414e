#include "core/filetools/tailreader.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/filetools/errand.h"

namespace Podhatch {

static constexpr qint64 tailSlice = qint64(1) << 20;
static constexpr qsizetype tailOverlap = 1024;

TailReader::TailReader(QByteArray path, qint64 backlog)
    : m_path(std::move(path))
    , m_backlog(std::min(backlog, farthestBack))
{
}

// Reading a pipe would take lines away from its real reader.
Result<FileEntry> TailReader::lookAtPath(FileSession &session) const
{
    const Result<QByteArray> located = session.locate(m_path);
    const Result<FileEntry> entry = located ? session.stat(*located, FileSession::Links::Follow) : located.error();
    if (!entry)
        return entry.error();
    if (entry->type != FileEntry::Type::File)
        return Error(Error::Kind::File, Tr::tr("%1 is not a regular file.").arg(FilePath::display(m_path)),
                     Tr::tr("If it leads to the container's output, open the pod's Logs instead."));
    return entry->named(*located);
}

Result<bool> TailReader::poll(FileSession &session)
{
    const Result<FileEntry> named = lookAtPath(session);
    if (!named && (!m_file || named.error().kind != Error::Kind::NotFound))
        return named.error();
    if (!m_file) {
        Result<bool> begun = begin(session, *named, {});
        if (begun) {
            m_firstSize = named->size;
            skipTo(named->size - m_backlog);
        }
        return begun;
    }
    if (!named || named->inode != m_file->inode)
        return followRotation(session, named);
    const Result<Found> found = readOn(session, *named);
    if (!found)
        return found.error();
    if (*found != Found::OtherBytes)
        return *found == Found::More;
    return begin(session, *named, Tr::tr("The file was emptied or rewritten. Its last lines may be missing here."));
}

// A program writes to the old file until it is told to open the new one. So that is read until the new one has bytes.
Result<bool> TailReader::followRotation(FileSession &session, const Result<FileEntry> &named)
{
    const Result<Rotated> rotated = findRotated(session);
    if (!rotated)
        return rotated.error();
    const Result<Found> old = rotated->file ? readOn(session, *rotated->file) : Found::OtherBytes;
    if (!old)
        return old.error();
    if (*old == Found::More || (*old == Found::End && (!named || named->size == 0)))
        return *old == Found::More;
    if (!named)
        return named.error();
    if (*old == Found::End)
        return begin(session, *named,
                     rotated->hasSuccessor ? Tr::tr("The file was rotated more than once. Lines are missing here.")
                                           : Tr::tr("The file was rotated."));

    // An editor replaces the file that it saves, and a volume that is mounted anew may number its files anew.
    const Result<Found> same = m_overlap.isEmpty() ? Found::OtherBytes : readOn(session, *named);
    if (!same)
        return same.error();
    if (*same == Found::OtherBytes)
        return begin(session, *named, Tr::tr("The file was replaced. The old one's last lines may be missing here."));
    m_file->inode = named->inode;
    return *same == Found::More;
}

// It may have become app.log.1 or app-2026.log. The name matters too, since a deleted file's inode is soon used again.
Result<TailReader::Rotated> TailReader::findRotated(FileSession &session) const
{
    const QByteArray folder = FilePath::parent(m_file->name);
    const QByteArray name = FilePath::name(m_file->name);
    const qsizetype dot = name.indexOf('.', 1);
    const QByteArray stem = dot < 0 ? name : name.first(dot);
    const auto listed = session.list({folder});
    if (!listed)
        return listed.error();
    const QList<FileEntry> entries = listed->first() ? listed->first()->entries : QList<FileEntry>();
    const auto old = std::ranges::find_if(entries, [&](const FileEntry &entry) {
        return entry.type == FileEntry::Type::File && entry.inode == m_file->inode && entry.name.startsWith(stem);
    });
    if (old == entries.end())
        return Rotated();
    const bool hasSuccessor = std::ranges::any_of(entries, [&](const FileEntry &entry) {
        return entry.name != name && entry.name.startsWith(name) && entry.modified > old->modified;
    });
    return Rotated{old->named(FilePath::join(folder, old->name)), hasSuccessor};
}

Result<bool> TailReader::begin(FileSession &session, const FileEntry &file, const QString &remark)
{
    const Result<QByteArray> real = session.realPath(file.name);
    if (!real)
        return real.error();
    m_file = file.named(*real);
    m_offset = m_firstSize = 0;
    m_overlap.clear();
    m_lines.breakOff(false);
    if (!remark.isEmpty())
        m_lines.remark(remark);
    return true;
}

// It takes the byte before too, which tells whether a line starts there.
void TailReader::skipTo(qint64 offset)
{
    if (offset <= m_offset)
        return;
    m_lines.breakOff(true);
    m_lines.remark(Tr::tr("Left out here: %1 of the file.").arg(formatSize(offset - m_offset)));
    m_offset = offset - 1;
    m_overlap.clear();
}

Result<TailReader::Found> TailReader::readOn(FileSession &session, const FileEntry &file)
{
    if (file.size < m_offset)
        return Found::OtherBytes;
    const bool isUntouched = file.inode == m_file->inode && file.modified == m_file->modified;
    if (file.size == 0 || (file.size == m_offset && isUntouched))
        return Found::End;

    const qint64 start = m_offset - m_overlap.size();
    const qint64 end = std::min(m_offset + tailSlice, m_offset < m_firstSize ? m_firstSize : file.size);
    const Result<QByteArray> slice = readSlice(session, file.name, start, std::min(end, file.size) - start);
    const Result<FileEntry> after = slice ? session.stat(file.name, FileSession::Links::Follow) : slice.error();
    if (!after)
        return after.error();
    if (after->inode != file.inode) // The slice may be of either file.
        return Found::More;
    if (!slice->startsWith(m_overlap))
        return Found::OtherBytes;

    const QByteArrayView fresh = QByteArrayView(*slice).sliced(m_overlap.size());
    m_lines.feed(fresh, m_offset >= m_firstSize);
    m_offset += fresh.size();
    m_overlap = slice->right(tailOverlap);
    m_file->modified = file.modified;
    skipTo(file.size - farthestBack);
    return m_offset < file.size && !fresh.isEmpty() ? Found::More : Found::End;
}

} // namespace Podhatch
