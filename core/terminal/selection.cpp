#include "core/terminal/selection.h"

namespace Podhatch {

namespace {

bool isPartOfWord(const Line &line, int column)
{
    const char32_t code = line.at(column - (line.at(column) == Line::wideTail ? 1 : 0));
    return QChar::isLetterOrNumber(code)
        || std::u32string_view(U"_-./:@~%+=?&#").find(code) != std::u32string_view::npos;
}

// No edge falls inside a wide character or a joined emoji.
int edgeFrom(const Line &line, int column)
{
    const auto [start, end] = line.clusterAt(column);
    return start == column ? column : end;
}

// Both follow a wrapped line into the next row.
CellPosition startOfWord(const Screen &screen, CellPosition at)
{
    for (Line line = screen.line(at.line);; at = {at.line - 1, line.size()}) {
        while (isPartOfWord(line, at.column - 1))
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
        while (isPartOfWord(line, at.column))
            ++at.column;
        if (at.column < line.size() || !line.wrapped)
            return at;
    }
}

std::pair<CellPosition, CellPosition> unitAt(const Screen &screen, Selection::Unit unit, CellPosition at)
{
    const Line line = screen.line(at.line);
    if (unit == Selection::Unit::Word && isPartOfWord(line, at.column))
        return {startOfWord(screen, at), endOfWord(screen, at)};
    if (unit == Selection::Unit::Word) {
        const auto [start, end] = line.clusterAt(at.column);
        return {{at.line, start}, {at.line, end}};
    }
    if (unit == Selection::Unit::Line) {
        const auto [first, end] = screen.rowsOfLine(at.line);
        return {{first, 0}, {end - 1, std::max(screen.size().width(), screen.line(end - 1).size())}};
    }
    if (unit == Selection::Unit::Character)
        at.column = edgeFrom(line, at.column);
    return {at, at};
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

Selection Selection::relocated(const Screen::Relocation &relocate) const
{
    Selection moved = *this;
    for (CellPosition *position : {&moved.m_anchor.first, &moved.m_anchor.second, &moved.m_from, &moved.m_to})
        *position = relocate(*position);
    // A block whose rows have been wrapped afresh would hold other text.
    const bool keepsShape = moved.m_to.line - moved.m_from.line == m_to.line - m_from.line
                         && moved.m_from.column == m_from.column && moved.m_to.column == m_to.column;
    return m_unit != Unit::Block || keepsShape ? moved : Selection();
}

std::pair<int, int> Selection::columnsIn(qint64 line, int width) const
{
    if (line < m_from.line || line > m_to.line)
        return {0, 0};
    if (m_unit == Unit::Block)
        return std::minmax(m_from.column, m_to.column);
    return {line == m_from.line ? std::min(m_from.column, width) : 0,
            line == m_to.line ? std::min(m_to.column, width) : width};
}

QString Selection::text(const Screen &screen) const
{
    if (m_unit != Unit::Block)
        return screen.text(m_from, m_to);
    QStringList rows;
    for (qint64 line = std::max(m_from.line, screen.firstLine()); line <= m_to.line; ++line) {
        const auto [left, right] = columnsIn(line, 0);
        const Line row = screen.line(line);
        rows.append(row.text(edgeFrom(row, left), edgeFrom(row, right)));
        while (rows.last().endsWith(u' '))
            rows.last().chop(1);
    }
    return rows.join(u'\n');
}

} // namespace Podhatch
