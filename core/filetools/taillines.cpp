#include "core/filetools/taillines.h"

#include "core/base/timestamp.h"
#include "core/base/tr.h"
#include "core/logs/logmeaning.h"

#include <QDateTime>

namespace Podhatch {

void TailLines::feed(QByteArrayView bytes, bool isNew)
{
    m_now = QDateTime::currentMSecsSinceEpoch() * 1'000'000;
    m_arrival = isNew ? m_now : 0;
    while (!bytes.isEmpty()) {
        // A program that writes on at its old position after the file was emptied leaves zeros before its lines.
        if (m_partial.isEmpty())
            bytes = QByteArrayView(std::ranges::find_if(bytes, [](char byte) { return byte != 0; }), bytes.end());
        const QByteArrayView room = bytes.first(std::min(bytes.size(), longestLine - m_partial.size()));
        const qsizetype end = room.indexOf('\n');
        const QByteArrayView piece = end < 0 ? room : room.first(end + 1);
        bytes = bytes.sliced(piece.size());
        if (m_skipsLine)
            m_skipsLine = end < 0;
        else if (m_partial.append(piece).size() == longestLine || end >= 0)
            finishLine();
    }
}

void TailLines::breakOff(bool resumesMidLine)
{
    if (!m_partial.isEmpty())
        finishLine();
    m_skipsLine = resumesMidLine;
}

void TailLines::showUnfinished()
{
    constexpr qsizetype shown = 2000;
    if (!m_partial.isEmpty() && !std::exchange(m_isPartialShown, true))
        remark(Tr::tr("Not finished yet: %1").arg(QString::fromUtf8(m_partial.left(shown))));
}

void TailLines::remark(const QString &text)
{
    m_lines.append(TailLine{text.toUtf8(), 0, {}, true});
}

void TailLines::finishLine()
{
    const QByteArray line = std::exchange(m_partial, {});
    m_isPartialShown = false;
    const LogMark mark = m_marker.mark(line, m_arrival);
    if (!mark.isTrace) {
        constexpr qint64 day = 86'400 * nanosecondsPerSecond;
        const qint64 named = timeNamedIn(QByteArrayView(line).trimmed()).value_or(0);
        m_time = named > 0 && named < m_now + day ? named : m_arrival;
    }
    m_lines.append(TailLine{line, m_time, mark});
}

std::optional<qint64> TailLines::timeNamedIn(QByteArrayView line)
{
    if (m_fields.read(line) != LogShape::Fields)
        return parseTimestamp(QByteArrayView(line.begin(), std::ranges::find(line, ' ')));
    const qsizetype index = LogRoles::of(m_fields).time;
    return index < 0 ? std::nullopt : timeOfField(m_fields.value(index));
}

} // namespace Podhatch
