#include "core/terminal/grid.h"

namespace Podhatch {

namespace {

// Half a wide character cannot stay when the other half is written over.
void splitAt(std::vector<Grid::Cell> &cells, int column)
{
    if (column <= 0 || size_t(column) >= cells.size() || cells[size_t(column)].code != Line::wideTail)
        return;
    for (Grid::Cell &half : std::span(cells).subspan(size_t(column) - 1, 2))
        half = {0, {}, half.style};
}

void growTo(std::vector<Grid::Cell> &cells, int size)
{
    if (cells.size() < size_t(size))
        cells.resize(size_t(size));
}

void cutTo(std::vector<Grid::Cell> &cells, int size)
{
    if (cells.size() <= size_t(size))
        return;
    splitAt(cells, size);
    cells.resize(size_t(size));
}

} // namespace

void Grid::Row::copyTo(Line &line) const
{
    size_t size = cells.size();
    while (!wrapped && size > 0 && cells[size - 1].code == 0 && cells[size - 1].style == CellStyle())
        --size;
    line.codes.resize(size);
    line.runs.clear();
    line.combining.clear();
    line.wrapped = wrapped;
    line.scale = scale;
    for (size_t column = 0; column < size; ++column) {
        const Cell &cell = cells[column];
        line.codes[column] = cell.code;
        for (size_t i = 0; i < cell.marks.size() && cell.marks[i] != 0; ++i)
            line.combining.emplace_back(int(column), cell.marks[i]);
        if (line.runs.empty() || line.runs.back().style != cell.style)
            line.runs.push_back({0, cell.style});
        line.runs.back().end = int(column) + 1;
    }
}

Grid::Row Grid::Row::from(const Line &line)
{
    Row row{{}, line.wrapped, line.scale};
    for (int column = 0; column < line.size(); ++column)
        row.cells.push_back({line.at(column), {}, line.styleAt(column)});
    for (const auto &[column, mark] : line.combining)
        *std::ranges::find(row.cells[size_t(column)].marks, U'\0') = mark;
    return row;
}

Grid::Grid(QSize size)
{
    resize(size);
}

int Grid::widthOf(int index) const
{
    const bool isDouble = index >= 0 && size_t(index) < m_rows.size() && row(index).scale != Line::Scale::Single;
    return isDouble ? m_columns / 2 : m_columns;
}

void Grid::put(QPoint at, std::span<const quint32> characters, int width, const CellStyle &style)
{
    if (!area().contains(at) || characters.empty())
        return;
    std::vector<Cell> &cells = rowAt(at.y())->cells;
    width = std::clamp(width, 1, std::min(2, m_columns - at.x()));
    cutTo(cells, m_columns); // What is out of sight belonged to the old text.
    splitAt(cells, at.x());
    splitAt(cells, at.x() + width);
    growTo(cells, at.x() + width);
    Cell &cell = cells[size_t(at.x())] = {characters.front(), {}, style};
    std::ranges::copy(characters.subspan(1, std::min(characters.size() - 1, cell.marks.size())), cell.marks.begin());
    if (width == 2)
        cells[size_t(at.x()) + 1] = {Line::wideTail, {}, style};
}

void Grid::putAscii(int rowIndex, QByteArrayView text, const CellStyle &style)
{
    std::vector<Cell> &cells = rowAt(rowIndex)->cells;
    growTo(cells, int(text.size()));
    std::ranges::transform(text, cells.begin(), [&style](char code) { return Cell{char32_t(code), {}, style}; });
}

void Grid::addMark(QPoint at, char32_t mark)
{
    Row *marked = rowAt(at.y());
    if (!marked || at.x() < 0 || size_t(at.x()) >= marked->cells.size())
        return;
    const bool isTail = at.x() > 0 && marked->cells[size_t(at.x())].code == Line::wideTail;
    Cell &cell = marked->cells[size_t(at.x() - (isTail ? 1 : 0))];
    if (const auto free = std::ranges::find(cell.marks, U'\0'); free != cell.marks.end() && cell.code != 0)
        *free = mark;
}

void Grid::wrap(int rowIndex, int textEnd)
{
    if (Row *wrapping = rowAt(rowIndex); wrapping && wrapping->cells.size() >= size_t(textEnd)) {
        // The cell that a wide character did not fit into is no part of the text.
        const bool hasGap = size_t(textEnd) < wrapping->cells.size() && wrapping->cells[size_t(textEnd)].code == 0;
        cutTo(wrapping->cells, hasGap ? textEnd : m_columns);
        wrapping->wrapped = true;
    }
}

void Grid::erase(QRect part, quint32 background)
{
    part &= area();
    const int end = part.right() + 1;
    for (int index = part.top(); index <= part.bottom(); ++index) {
        Row &erased = *rowAt(index);
        splitAt(erased.cells, part.left());
        splitAt(erased.cells, end);
        if (end == m_columns) {
            erased.cells.resize(std::min(erased.cells.size(), size_t(part.left())));
            erased.wrapped = false;
        }
        if (background != CellStyle::defaultColour)
            growTo(erased.cells, end);
        for (int column = part.left(); column < std::min(end, int(erased.cells.size())); ++column)
            erased.cells[size_t(column)] = {0, {}, {CellStyle::defaultColour, background}};
    }
}

void Grid::scroll(QRect part, QPoint by, quint32 background)
{
    part &= area();
    if (std::abs(by.y()) >= part.height() || std::abs(by.x()) >= part.width()) {
        erase(part, background);
        return;
    }
    if (by.x() != 0 || part.width() < m_columns) {
        shiftCells(part, by);
    } else if (by.y() == 1 && part == area()) {
        m_rows.push_back(std::move(m_rows.front()));
        m_rows.pop_front();
    } else {
        const auto rows = m_rows.begin() + part.top();
        std::rotate(rows, rows + (by.y() + part.height()) % part.height(), rows + part.height());
    }

    QRect vacated = part;
    if (by.y() != 0)
        vacated = {part.left(), by.y() > 0 ? part.bottom() + 1 - by.y() : part.top(), part.width(), std::abs(by.y())};
    else
        vacated = {by.x() > 0 ? part.right() + 1 - by.x() : part.left(), part.top(), std::abs(by.x()), part.height()};
    // A shell that deletes within a long line then fills the row's end from the next row.
    const bool staysWrapped = by.y() == 0 && row(part.top()).wrapped;
    erase(vacated, background);
    if (staysWrapped)
        rowAt(part.top())->wrapped = true;
    for (int index = vacated.top(); index <= vacated.bottom() && vacated.width() == m_columns; ++index)
        rowAt(index)->scale = Line::Scale::Single;
}

void Grid::shiftCells(QRect part, QPoint by)
{
    const QRect target = part & part.translated(-by);
    for (int step = 0; step < target.height(); ++step) {
        const int index = by.y() >= 0 ? target.top() + step : target.bottom() - step;
        std::vector<Cell> source = row(index + by.y()).cells;
        std::vector<Cell> &cells = rowAt(index)->cells;
        for (const int edge : {target.left(), target.right() + 1}) {
            splitAt(source, edge + by.x());
            splitAt(cells, edge);
        }
        growTo(source, m_columns);
        growTo(cells, m_columns);
        std::copy_n(source.begin() + target.left() + by.x(), target.width(), cells.begin() + target.left());
        while (!cells.empty() && cells.back().code == 0 && cells.back().style == CellStyle())
            cells.pop_back();
    }
}

void Grid::resize(QSize size)
{
    m_columns = size.width();
    m_rows.resize(size_t(size.height()));
}

} // namespace Podhatch
