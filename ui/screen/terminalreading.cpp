#include "ui/screen/terminalreading.h"

#include "ui/screen/terminalview.h"

namespace Podhatch {

TerminalReading::TerminalReading(TerminalView &view)
    : AccessibleText(view, Role::Terminal)
    , m_view(view)
{
}

qint64 TerminalReading::topLine() const
{
    return m_view.positionAt({}, false).line;
}

// Without the blanks at the end of a row, or the empty rows at the end, except as far as the cursor.
AccessibleText::Page TerminalReading::page() const
{
    const Screen &screen = m_view.terminal();
    Page shown{.caret = spotOf(screen.cursor()),
               .selectionStart = spotOf(m_view.selection().from()),
               .selectionEnd = spotOf(m_view.selection().to())};
    for (int row = 0; row < screen.size().height(); ++row) {
        QString text = screen.line(topLine() + row).text(0, screen.size().width());
        while (text.endsWith(u' '))
            text.chop(1);
        shown.numbers.append(topLine() + row);
        shown.rows.append(row == shown.caret.row ? text.leftJustified(shown.caret.offset) : text);
    }
    while (shown.rows.size() > shown.caret.row + 1 && !shown.rows.isEmpty() && shown.rows.last().isEmpty()) {
        shown.rows.removeLast();
        shown.numbers.removeLast();
    }
    return shown;
}

AccessibleText::Spot TerminalReading::spotOf(CellPosition cell) const
{
    const Line line = m_view.terminal().line(cell.line);
    return {cell.line - topLine(), line.text(0, cell.column).size() + std::max(cell.column - line.size(), 0)};
}

CellPosition TerminalReading::cellOf(Spot spot) const
{
    CellPosition cell{topLine() + spot.row, 0};
    const Line line = m_view.terminal().line(cell.line);
    for (qsizetype left = spot.offset; left > 0 || line.at(cell.column) == Line::wideTail; ++cell.column)
        left -= cell.column < line.size() ? line.text(cell.column, cell.column + 1).size() : 1;
    return cell;
}

QRect TerminalReading::rectOf(Spot spot) const
{
    return m_view.cellRect(cellOf(spot));
}

AccessibleText::Spot TerminalReading::spotAt(QPoint point) const
{
    return spotOf(m_view.positionAt(point, false));
}

// The cursor belongs to the program, so an empty selection does not move it.
void TerminalReading::select(Spot from, Spot to)
{
    m_view.select({cellOf(from), cellOf(to)});
}

} // namespace Podhatch
