#pragma once

#include "core/terminal/screen.h"
#include "ui/screen/terminallook.h"

#include <array>

class QPainter;

namespace Podhatch {

// Draws lines of cells on a grid of whole pixels.
class TerminalPainter
{
public:
    using Columns = std::pair<int, int>; // From one up to the other.

    explicit TerminalPainter(const TerminalLook &look = {});

    QSize cellSize() const { return m_cell; }
    QColor foreground() const;
    QColor background() const;
    void setReversed(bool reversed) { m_isReversed = reversed; }

    void scaleFor(QPainter &painter, QPoint origin, const Line &line) const; // For a line of double size.
    void paintLine(QPainter &painter, QPoint origin, const Line &line, Columns selected, Columns link) const;
    void paintCursor(QPainter &painter, QPoint origin, const Line &line, int column, Screen::CursorShape shape,
                     bool focused) const;
    void paintComposition(QPainter &painter, QPoint at, const QString &text) const;

private:
    QRect area(QPoint origin, int from, int to) const;
    void paintText(QPainter &painter, QPoint origin, const Line &line, int from, int to, const CellStyle &style,
                   const QColor &colour) const;
    void paintEmoji(QPainter &painter, QPointF baseline, const Line &line, Columns columns) const;

    std::array<QFont, 4> m_fonts; // Plain, bold, italic, both.
    QFont m_emojiFont;            // Text fonts have some emoji too, without colours.
    bool m_isDark;
    bool m_isReversed = false;
    QSize m_cell;
    int m_ascent;
};

} // namespace Podhatch
