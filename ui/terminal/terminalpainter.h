#pragma once

#include "core/terminal/screen.h"

#include <QFont>

class QPainter;

namespace Podhatch {

// Draws lines of cells on a grid of whole pixels.
class TerminalPainter
{
public:
    TerminalPainter();

    QSize cellSize() const { return m_cell; }
    static QColor background();

    // Columns from `selectedFrom` up to `selectedTo` are drawn as selected.
    void paintLine(QPainter &painter, QPoint origin, const Line &line, int selectedFrom, int selectedTo) const;
    void paintCursor(QPainter &painter, QPoint origin, const Line &line, int column, Screen::CursorShape shape,
                     bool focused) const;
    void paintComposition(QPainter &painter, QPoint at, const QString &text) const;

private:
    QRect area(QPoint origin, int from, int to) const;
    void paintText(QPainter &painter, QPoint origin, const Line &line, int from, int to, const CellStyle &style,
                   const QColor &colour) const;

    QFont m_font;
    QSize m_cell;
    int m_ascent;
};

} // namespace Podhatch
