#include "core/logs/logsplitter.h"

#include "core/base/timestamp.h"

namespace Podhatch {

namespace {

constexpr qsizetype partSize = 8192; // CRI-O's. containerd and Docker store parts of twice that.
constexpr qint64 longestLineTime = 3600 * nanosecondsPerSecond;

} // namespace

void LogSplitter::feed(QByteArrayView bytes, LogLines &lines)
{
    while (!bytes.isEmpty()) {
        const QByteArrayView room = bytes.first(std::min(bytes.size(), maximumLine - m_partial.size()));
        const qsizetype end = room.indexOf('\n');
        const QByteArrayView piece = end < 0 ? room : room.first(end + 1);
        bytes = bytes.sliced(piece.size());
        if (end >= 0 && m_partial.isEmpty())
            take(piece, lines);
        else if (m_partial.append(piece).size() == maximumLine || end >= 0)
            take(std::exchange(m_partial, {}), lines);
    }
}

void LogSplitter::finish(LogLines &lines)
{
    if (!m_partial.isEmpty())
        take(std::exchange(m_partial, {}), lines);
    m_isMidLine = false;
}

QByteArray LogSplitter::resume()
{
    m_partial.clear();
    m_isMidLine = false;
    if (!hasPosition())
        return {};
    m_toSkip = m_atLastTime.value(m_last.hash);
    return formatTimestamp(std::max<qint64>(m_last.time - nanosecondsPerSecond / 4, 0)).left(19) + 'Z';
}

// The node's stamp stands exactly between two parts, has the form of the line's own, and is no earlier than that.
// A time that the program wrote there itself would be earlier.
QByteArray LogSplitter::withoutInnerStamps(QByteArrayView text)
{
    QByteArray kept;
    kept.reserve(text.size());
    while (!text.isEmpty()) {
        if (m_column > 0 && m_column % partSize == 0 && text.size() >= m_stampSize && text[m_stampSize - 1] == ' ') {
            const std::optional<qint64> time = parseTimestamp(text.first(m_stampSize - 1));
            if (time && *time >= m_time && *time - m_time < longestLineTime)
                text = text.sliced(m_stampSize);
        }
        const qsizetype size = std::min(text.size(), partSize - m_column % partSize);
        kept.append(text.first(size));
        text = text.sliced(size);
        m_column += size;
    }
    return kept;
}

void LogSplitter::take(QByteArrayView line, LogLines &lines)
{
    const bool continues = std::exchange(m_isMidLine, !line.endsWith('\n'));
    const qsizetype space = continues ? -1 : line.first(std::min<qsizetype>(line.size(), 40)).indexOf(' ');
    const std::optional<qint64> stamp = space < 0 ? std::nullopt : parseTimestamp(line.first(space));
    if (stamp) {
        m_time = *stamp;
        line = line.sliced(space + 1);
    }
    if (!continues) {
        m_stampSize = stamp ? space + 1 : 0;
        m_column = 0;
    }
    QByteArray mended;
    if (!m_nodeIsRecent && m_stampSize > 0 && m_column + line.size() > partSize)
        line = mended = withoutInnerStamps(line);
    const Mark mark{m_time, qHash(line)};
    if (m_toSkip > 0 && m_time <= m_latest) {
        m_toSkip -= mark == m_last ? 1 : 0;
        return;
    }
    m_hasGap |= std::exchange(m_toSkip, 0) > 0;
    // A line without a stamp is the node's own complaint, which will not come again.
    if (stamp || continues) {
        if (m_last.time != m_time || m_atLastTime.size() > 100'000)
            m_atLastTime.clear();
        ++m_atLastTime[mark.hash];
        m_last = mark;
        m_latest = std::max(m_latest, m_time);
    }
    lines.entries.append({m_time, qint32(lines.text.append(line).size())});
}

} // namespace Podhatch
