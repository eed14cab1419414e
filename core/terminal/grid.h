#pragma once

#include "core/terminal/line.h"

#include <QRect>

#include <array>
#include <deque>
#include <span>

namespace Podhatch {

// The cells of one screen. libvterm's own would move all of them for each line that scrolls.
// Whatever lies outside it is ignored.
class Grid
{
public:
    struct Cell
    {
        char32_t code = 0;
        std::array<char32_t, 6> marks{}; // The flag of Scotland has that many.
        CellStyle style;
    };

    struct Row
    {
        void copyTo(Line &line) const; // It reuses the line's memory.
        static Row from(const Line &line);

        std::vector<Cell> cells; // Without the empty end. Some may lie beyond the screen's edge.
        bool wrapped = false;
        Line::Scale scale = Line::Scale::Single;
    };

    explicit Grid(QSize size);

    QRect area() const { return {0, 0, m_columns, int(m_rows.size())}; }
    const Row &row(int index) const { return m_rows[size_t(index)]; }
    Row *rowAt(int index) { return index >= 0 && size_t(index) < m_rows.size() ? &m_rows[size_t(index)] : nullptr; }
    int widthOf(int index) const; // A row of double size has half the columns.

    void put(QPoint at, std::span<const quint32> characters, int width, const CellStyle &style);
    void putAscii(int rowIndex, QByteArrayView text, const CellStyle &style); // Over the row's start.
    void addMark(QPoint at, char32_t mark);
    void wrap(int rowIndex, int textEnd); // The text went on in the next row.
    void erase(QRect part, quint32 background);
    void scroll(QRect part, QPoint by, quint32 background); // The content moves up and left.

    void resize(QSize size); // Rows come and go at the bottom.

private:
    void shiftCells(QRect part, QPoint by);

    std::deque<Row> m_rows;
    int m_columns = 0;
};

} // namespace Podhatch
