#include "core/agentfiles/answers.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

#include <QtEndian>

namespace Podhatch {

Error senselessAnswer()
{
    return {Error::Kind::Rejected, Tr::tr("The agent's answer makes no sense, so nothing in it is used.")};
}

void AnswerReader::add(const QByteArray &output)
{
    if (output.isEmpty())
        return;
    m_output.enqueue(output);
    m_waiting += output.size();
}

std::optional<Agent::Frame> AnswerReader::next()
{
    while (true) {
        const std::optional<Agent::Frame> frame = m_frames.next();
        if (frame || m_output.isEmpty() || isBroken())
            return frame;
        const std::span<char> room = m_frames.room();
        const qsizetype size = std::min(qsizetype(room.size()), m_output.head().size() - m_used);
        std::memcpy(room.data(), m_output.head().constData() + m_used, size_t(size));
        m_frames.added(size_t(size));
        m_waiting -= size;
        m_used += size;
        if (m_used == m_output.head().size()) {
            m_output.removeFirst();
            m_used = 0;
        }
    }
}

// The numbers are bounded so that no sum of them can overflow.
FileEntry fileEntryOf(const AgentFiles::Entry &entry, const QByteArray &name)
{
    const auto timeOf = [](Agent::Number time) {
        return std::clamp(qint64(time), -(qint64(1) << 36), qint64(1) << 37);
    };
    const FileEntry::Type type = FileEntry::typeOf(quint32(entry.mode));
    return {.name = name,
            .type = type,
            .size = qint64(std::min(entry.size, AgentFiles::wholeFile)),
            .mode = quint32(entry.mode) & 07777U,
            .modified = timeOf(entry.modified),
            .changed = timeOf(entry.changed),
            .user = quint32(entry.user),
            .group = quint32(entry.group),
            .device = entry.device,
            .inode = entry.inode,
            .linksToFolder = type == FileEntry::Type::Link && entry.linksToFolder != 0,
            .hasHoles = type == FileEntry::Type::File && entry.hasHoles != 0};
}

Result<Done> ListingReader::take(const Agent::Frame &frame)
{
    const std::optional<AgentFiles::Entry> entry = frame.as<AgentFiles::Entry>();
    const AgentFiles::Halves bytes(frame.bytes);
    const QByteArray name(bytes.first.data(), qsizetype(bytes.first.size()));
    const QByteArray target(bytes.second.data(), qsizetype(bytes.second.size()));
    if (!entry || !FilePath::isPlainName(name) || target.contains('\0')
        || std::max(bytes.first.size(), bytes.second.size()) > AgentFiles::longestPath)
        return senselessAnswer();
    if (++m_count > FileSession::maximumEntries)
        return Error(Error::Kind::Rejected,
                     Tr::tr("The container lists more than the limit of %1 entries.").arg(FileSession::maximumEntries));
    if ((m_bytes += qint64(frame.bytes.size())) > mostBytes)
        return Error(
            Error::Kind::Rejected,
            Tr::tr("The container's list of files is larger than the limit of %1.").arg(formatSize(mostBytes)));

    // A folder that changes while it is read may give a name twice. It must not be both a link and a folder.
    if (m_names.contains(name))
        return Done();
    m_names.insert(name);
    if (entry->error != 0) {
        m_folder.unexamined.emplaceBack(name, entry->error);
        return Done();
    }
    FileEntry &listed = m_folder.entries.emplaceBack(fileEntryOf(*entry, name));
    if (listed.type == FileEntry::Type::Link)
        listed.linkTarget = target;
    return Done();
}

ListingReader::Folder ListingReader::finishFolder()
{
    m_names.clear();
    return std::exchange(m_folder, {});
}

Result<Done> addExtent(const Agent::Frame &frame, ByteRange within, ByteRanges &ranges)
{
    const std::optional<AgentFiles::Extent> extent = frame.as<AgentFiles::Extent>();
    const auto from = Agent::Number(ranges.isEmpty() ? within.offset : ranges.last().end());
    const auto end = Agent::Number(within.end());
    if (!extent || ranges.size() >= FileSession::mostRanges || extent->offset < from || extent->offset >= end
        || extent->size == 0 || extent->size > end - extent->offset)
        return senselessAnswer();
    ranges.append({qint64(extent->offset), qint64(extent->size)});
    return Done();
}

Result<Done> addChunks(QByteArrayView records, ByteRange range, qint64 usualSize, Outline &outline)
{
    constexpr qsizetype recordSize = AgentFiles::Cut::recordSize;
    if (records.size() % recordSize != 0
        || records.size() / recordSize > range.size / std::max<qint64>(usualSize / 2, 1) + 1)
        return senselessAnswer();
    qint64 at = range.offset;
    for (; !records.isEmpty(); records = records.sliced(recordSize)) {
        const qint64 size = qFromLittleEndian<quint32>(records.data());
        if (size == 0 || size > range.end() - at)
            return senselessAnswer();
        outline.append({{at, size}, qFromLittleEndian<quint64>(records.data() + 4)});
        at += size;
    }
    return Done();
}

} // namespace Podhatch
