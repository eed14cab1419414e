#pragma once

#include <QList>
#include <QString>

#include <compare>
#include <vector>

namespace Podhatch {

// A place in the terminal. Lines are numbered from the first ever shown, so scrolling does not move it.
// A reflow does: see Screen::rearranged().
struct CellPosition
{
    qint64 line = 0;
    int column = 0;

    auto operator<=>(const CellPosition &) const = default; // NOLINT(modernize-use-nullptr): clang 14 misreads <=>
};

struct CellStyle
{
    // The top byte says what the rest is.
    static constexpr quint32 defaultColour = 0;
    static constexpr quint32 indexed = 1U << 24;
    static constexpr quint32 rgb = 2U << 24;

    bool operator==(const CellStyle &) const = default;

    quint32 foreground = defaultColour;
    quint32 background = defaultColour;
    bool bold : 1 = false;
    bool faint : 1 = false;
    bool italic : 1 = false;
    bool underline : 1 = false;
    bool strike : 1 = false;
    bool reverse : 1 = false;
};

// One row of cells, without its empty end unless it wraps: four bytes a cell, and a style for each run.
struct Line
{
    static constexpr char32_t wideTail = 0xffffffff; // The second cell of a wide character.

    enum class Scale : quint8 { Single, DoubleWidth, DoubleTop, DoubleBottom };

    struct Run
    {
        int end; // One past its last column.
        CellStyle style;
    };

    int size() const { return int(codes.size()); }
    char32_t at(int column) const { return column >= 0 && column < size() ? codes[size_t(column)] : 0; }
    CellStyle styleAt(int column) const;
    QString text(int from, int to) const; // A cell that was never written reads as a space.
    int textEnd() const;                  // One past the last cell that is not blank.
    bool hasMark(int column, char32_t mark) const;
    // The columns of what is drawn as one: a character, or a joined emoji. One is known to start at `from`.
    std::pair<int, int> clusterAt(int column, int from = 0) const;
    Line slice(int from, int to) const;

    void setAscii(QByteArrayView text, const CellStyle &style);
    void append(const Line &next);
    void padTo(int columns);

    std::vector<char32_t> codes;
    std::vector<Run> runs;
    std::vector<std::pair<int, char32_t>> combining; // By column.
    bool wrapped = false;                            // It runs on into the next line.
    Scale scale = Scale::Single;
};

} // namespace Podhatch
