#pragma once

#include "core/terminal/line.h"

#include <deque>

namespace Podhatch {

// Wraps rows afresh for another width, in linear time, and then tells where each place went.
// No text is lost, and only blanks up to the cursor are added. Blanks at a line's end do not wrap, and nor does a line
// of double height: they stay in their row, out of sight. Only blanks beyond the widest screen are dropped.
class Reflow
{
public:
    Reflow() = default; // Nothing moves.
    Reflow(std::deque<Line> &rows, qint64 firstLine, int width, CellPosition cursor);

    // The end of a line that fills its last row is the column after that row's last.
    CellPosition map(CellPosition before) const;

private:
    void split(const Line &whole, int end, int room, qint64 offset, std::deque<Line> &rows);

    qint64 m_firstLine = 0;
    // Where each row starts, if all lines are laid end to end with a wide gap after each.
    std::vector<qint64> m_before;
    std::vector<qint64> m_after;
};

} // namespace Podhatch
