#include "core/terminal/reflow.h"

#include <algorithm>
#include <limits>

namespace Podhatch {

namespace {

constexpr int gapAfterLine = 1 << 16; // Any place to the right of a line's text falls into it.
constexpr int widestScreen = 1000;    // As in Screen::largestSize.

int roomInRow(Line::Scale scale, int width)
{
    if (scale == Line::Scale::Single)
        return width;
    // The halves of a tall line are two rows, which must stay together.
    return scale == Line::Scale::DoubleWidth ? width / 2 : std::numeric_limits<int>::max();
}

} // namespace

Reflow::Reflow(std::deque<Line> &rows, qint64 firstLine, int width, CellPosition cursor)
    : m_firstLine(firstLine)
{
    std::deque<Line> old = std::exchange(rows, {});
    m_before.reserve(old.size());
    m_after.reserve(old.size());
    const auto isAtCursor = [&] { return m_firstLine + qint64(m_before.size()) == cursor.line; };
    Line whole;
    for (qint64 offset = 0; !old.empty(); offset += gapAfterLine) {
        const Line::Scale scale = old.front().scale;
        const int room = roomInRow(scale, width);
        if (!old.front().wrapped && old.front().size() <= room && !isAtCursor()) {
            m_before.push_back(offset);
            m_after.push_back(offset);
            offset += old.front().size();
            rows.push_back(std::move(old.front()));
            old.pop_front();
            continue;
        }

        int cursorColumn = 0;
        whole.setAscii({}, {});
        whole.scale = scale;
        do {
            if (isAtCursor())
                cursorColumn = whole.size() + cursor.column;
            m_before.push_back(offset + whole.size());
            whole.append(old.front());
            old.pop_front();
        } while (whole.wrapped && !old.empty() && old.front().scale == scale);
        whole.padTo(cursorColumn);
        split(whole, std::max(whole.textEnd(), cursorColumn), room, offset, rows);
        offset += whole.size();
    }
}

void Reflow::split(const Line &whole, int end, int room, qint64 offset, std::deque<Line> &rows)
{
    int from = 0;
    while (end - from > room) {
        int to = whole.clusterAt(from + room, from).first;
        if (to == from) // A joined emoji that is wider than the screen.
            to = from + room - (whole.at(from + room) == Line::wideTail ? 1 : 0);
        m_after.push_back(offset + from);
        rows.emplace_back(whole.slice(from, to)).wrapped = true;
        from = to;
    }
    m_after.push_back(offset + from);
    rows.push_back(whole.slice(from, std::max(end, from + widestScreen)));
}

CellPosition Reflow::map(CellPosition before) const
{
    if (before.line < m_firstLine || m_before.empty())
        return before;
    const auto row = size_t(before.line - m_firstLine);
    if (row >= m_before.size())
        return {m_firstLine + qint64(row - m_before.size() + m_after.size()), before.column};
    qint64 offset = m_before[row] + std::max(before.column, 0);
    if (row + 1 < m_before.size())
        offset = std::min(offset, m_before[row + 1]);
    const auto start = std::prev(std::ranges::upper_bound(m_after, offset));
    return {m_firstLine + (start - m_after.begin()), int(offset - *start)};
}

} // namespace Podhatch
