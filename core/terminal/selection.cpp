#include "core/terminal/selection.h"

namespace Podhatch {

namespace {

bool isPartOfWord(char32_t code)
{
    return code == Line::wideTail || QChar::isLetterOrNumber(code)
        || std::u32string_view(U"_-./:@~%+=?&#").find(code) != std::u32string_view::npos;
}

// Both follow a wrapped line into the next row.
CellPosition startOfWord(const Screen &screen, CellPosition at)
{
    for (Line line = screen.line(at.line);; at = {at.line - 1, line.size()}) {
        while (isPartOfWord(line.at(at.column - 1)))
            --at.column;
        if (at.column > 0 || !screen.wraps(at.line - 1))
            return at;
        line = screen.line(at.line - 1);
    }
}

CellPosition endOfWord(const Screen &screen, CellPosition at)
{
    for (;; at = {at.line + 1, 0}) {
        const Line line = screen.line(at.line);
        while (isPartOfWord(line.at(at.column)))
            ++at.column;
        if (at.column < line.size() || !line.wrapped)
            return at;
    }
}

std::pair<CellPosition, CellPosition> unitAt(const Screen &screen, Selection::Unit unit, CellPosition at)
{
    if (unit == Selection::Unit::Word && isPartOfWord(screen.line(at.line).at(at.column)))
        return {startOfWord(screen, at), endOfWord(screen, at)};
    if (unit == Selection::Unit::Word)
        return {at, {at.line, at.column + 1}};
    if (unit != Selection::Unit::Line) {
        at.column += screen.line(at.line).at(at.column) == Line::wideTail && unit != Selection::Unit::Block ? 1 : 0;
        return {at, at};
    }
    qint64 first = at.line;
    while (screen.wraps(first - 1))
        --first;
    while (screen.wraps(at.line))
        ++at.line;
    return {{first, 0}, {at.line, std::max(screen.size().width(), screen.line(at.line).size())}};
}

} // namespace

Selection::Selection(CellPosition from, CellPosition to)
    : m_anchor(from, from)
    , m_from(from)
    , m_to(to)
{
}

Selection::Selection(const Screen &screen, Unit unit, CellPosition start)
    : m_unit(unit)
    , m_anchor(unitAt(screen, unit, start))
    , m_from(m_anchor.first)
    , m_to(m_anchor.second)
{
}

void Selection::extend(const Screen &screen, CellPosition to)
{
    const auto [start, end] = unitAt(screen, m_unit, to);
    m_from = std::min(m_anchor.first, start);
    m_to = std::max(m_anchor.second, end);
}

std::pair<int, int> Selection::columnsIn(qint64 line, int width) const
{
    if (line < m_from.line || line > m_to.line)
        return {0, 0};
    if (m_unit == Unit::Block)
        return std::minmax(m_from.column, m_to.column);
    return {line == m_from.line ? m_from.column : 0, line == m_to.line ? m_to.column : width};
}

QString Selection::text(const Screen &screen) const
{
    if (m_unit != Unit::Block)
        return screen.text(m_from, m_to);
    QStringList rows;
    for (qint64 line = std::max(m_from.line, screen.firstLine()); line <= m_to.line; ++line) {
        const auto [left, right] = columnsIn(line, 0);
        rows.append(screen.line(line).text(left, right));
        while (rows.last().endsWith(u' '))
            rows.last().chop(1);
    }
    return rows.join(u'\n');
}

} // namespace Podhatch
