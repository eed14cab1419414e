#pragma once

#include "core/terminal/screen.h"

namespace Podhatch {

// A part of a Screen's text, as the mouse marks it.
class Selection
{
public:
    enum class Unit { Character, Word, Line, Block };

    Selection() = default;
    Selection(CellPosition from, CellPosition to);
    // For characters and blocks a position is the edge before a cell; for words and lines, the cell.
    Selection(const Screen &screen, Unit unit, CellPosition start);

    void extend(const Screen &screen, CellPosition to);
    Selection relocated(const Screen::Relocation &relocate) const; // The same text, after a resize.

    Unit unit() const { return m_unit; }
    bool isEmpty() const { return m_from == m_to; }
    CellPosition from() const { return m_from; }
    CellPosition to() const { return m_to; }
    std::pair<int, int> columnsIn(qint64 line, int width) const;
    QString text(const Screen &screen) const;

private:
    Unit m_unit = Unit::Character;
    std::pair<CellPosition, CellPosition> m_anchor;
    CellPosition m_from;
    CellPosition m_to;
};

} // namespace Podhatch
