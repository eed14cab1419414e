// The part of Screen that moves text to other rows: a new size, and what follows from one.
#include "core/terminal/reflow.h"
#include "core/terminal/screen.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

void Screen::resize(QSize cells)
{
    cells = cells.expandedTo({4, 2}).boundedTo(largestSize);
    const QSize before = size();
    if (before == cells)
        return;
    const bool rewraps = cells.width() != before.width();
    if (rewraps)
        noteDrawnLine();
    QPoint shownCaret = caret();
    if (!isAlternate())
        m_primaryCaret = shownCaret;

    const qint64 first = firstLine();
    const qint64 oldTop = m_topLine;
    const auto positionOf = [oldTop](QPoint cell) { return CellPosition{oldTop + cell.y(), cell.x()}; };
    const bool wasFull = liftRows(m_primaryCaret.y());
    const Reflow reflow = rewraps ? Reflow(m_scrollback, first, cells.width(), positionOf(m_primaryCaret)) : Reflow();
    m_topLine = first + qint64(m_scrollback.size());
    m_primary.resize(cells);
    m_alternate.resize(cells);
    // Lines that had to leave come back when there is room.
    lowerRows(reflow.map({oldTop, 0}).line - std::max(cells.height() - before.height(), 0),
              reflow.map(positionOf(m_primaryCaret)).line, wasFull);

    const auto followText = [&](QPoint &cell) {
        const CellPosition now = reflow.map(positionOf(cell));
        cell = now.line < m_topLine ? QPoint() : QPoint(now.column, int(now.line - m_topLine));
    };
    const auto stayInside = [&](QPoint &cell) { cell.setX(std::min(cell.x(), cells.width() - (rewraps ? 1 : 0))); };
    followText(m_primaryCaret);
    stayInside(shownCaret);
    if (m_savedInPrimary)
        followText(*m_savedInPrimary);
    if (m_savedInAlternate)
        stayInside(*m_savedInAlternate);
    resizeEmulator();
    placeCaret(isAlternate() ? shownCaret : m_primaryCaret);

    emit rearranged([&](CellPosition at) {
        return isAlternate() && at.line >= oldTop ? CellPosition{at.line - oldTop + m_topLine, at.column}
                                                  : reflow.map(at);
    });
    touch(0, cells.height());
    showChanges();
}

// Puts the primary screen's rows at the end of the scrollback, so that all text is in one list until lowerRows().
// Returns whether the last row was in use.
bool Screen::liftRows(int cursorRow)
{
    const int height = size().height();
    for (int row = 0; row < height; ++row)
        m_primary.row(row).copyTo(m_scrollback.emplace_back());
    m_topLine += height;
    return cursorRow >= height - 1 || m_scrollback.back().textEnd() > 0;
}

// The screen starts at `top`, unless the text would then run past its foot, or a full screen would not stay full.
void Screen::lowerRows(qint64 top, qint64 cursorLine, bool wasFull)
{
    const qint64 first = firstLine();
    const int height = size().height();
    qint64 end = m_topLine;
    while (end > cursorLine + 1 && m_scrollback[size_t(end - 1 - first)].textEnd() == 0)
        --end;
    top = std::max({wasFull ? first : top, end - height, first});
    for (int row = 0; row < height; ++row) {
        const auto index = size_t(top + row - first);
        *m_primary.rowAt(row) = index < m_scrollback.size() ? Grid::Row::from(m_scrollback[index]) : Grid::Row();
    }
    m_scrollback.resize(size_t(top - first));
    m_topLine = top;
    while (m_scrollback.size() > narrowedScrollbackLimit)
        m_scrollback.pop_front();
}

// The new cursor is counted from the first of `rows`.
void Screen::replaceLines(qint64 from, qint64 to, const std::vector<Line> &rows, QPoint newCaret)
{
    const qint64 first = firstLine();
    const qint64 top = m_topLine;
    const bool wasFull = liftRows(caret().y());
    const auto place = m_scrollback.erase(m_scrollback.begin() + (from - first), m_scrollback.begin() + (to - first));
    m_scrollback.insert(place, rows.begin(), rows.end());
    m_topLine = first + qint64(m_scrollback.size());
    lowerRows(std::min(top, from), from + newCaret.y(), wasFull);
    placeCaret({newCaret.x(), int(from + newCaret.y() - m_topLine)});
    touch(0, size().height());
}

void Screen::noteDrawnLine()
{
    const CellPosition at = cursor();
    if (isAlternate() || m_drawnLine || at == CellPosition())
        return;
    const auto [first, end] = rowsOfLine(at.line);
    if (end - first > largestSize.height())
        return;
    DrawnLine drawn{.caret = {caret().x(), int(at.line - first)}, .width = size().width()};
    for (qint64 number = first; number < end; ++number)
        drawn.rows.push_back(line(number));
    while (drawn.fullRowsAbove < size().height() && line(first - drawn.fullRowsAbove - 1).size() == drawn.width)
        ++drawn.fullRowsAbove;
    m_drawnLine = std::move(drawn);
}

// A shell answers a new width by going back to the start of its prompt, and drawing it again. It counts the rows as it
// drew them, so after a reflow it would stop short and leave a copy, or go too far and write over other lines.
// This takes the first output after a reflow, and returns how many of its bytes it has dealt with.
qsizetype Screen::prepareForRedraw(QByteArrayView safe)
{
    static const QRegularExpression ashGoesUp(uR"(^\x1b\[(\d+)A\r)"_s);
    static const QRegularExpression goesBack(uR"(^(\r|\x1b\[\d*A))"_s);
    static const QRegularExpression goesDown(uR"(^\r*\n)"_s);
    const DrawnLine drawn = *std::exchange(m_drawnLine, std::nullopt);
    const QString opening = QString::fromLatin1(safe.first(std::min<qsizetype>(safe.size(), 16)));
    auto [first, end] = rowsOfLine(cursor().line);

    // BusyBox ends each full row with a line break, and counts rows at the narrower of the two widths.
    if (const QRegularExpressionMatch up = ashGoesUp.match(opening); up.hasMatch()) {
        qint64 start = first;
        for (int above = 0; above <= drawn.fullRowsAbove && start >= firstLine(); ++above) {
            const int cells = (above + drawn.caret.y()) * drawn.width + drawn.caret.x();
            if (cells / std::min(drawn.width, size().width()) == up.captured(1).toInt()) {
                replaceLines(start, endLine(), {Line()}, {});
                return up.capturedLength();
            }
            start = rowsOfLine(start - 1).first;
        }
    }

    // Any other program gets back the rows that it knows.
    const bool leavesLine = drawn.caret.y() + 1 == int(drawn.rows.size()) && opening.contains(goesDown);
    if (opening.contains(goesBack) && !leavesLine)
        replaceLines(first, std::min(end, endLine()), drawn.rows, drawn.caret);
    return 0;
}

void Screen::keepAlternate()
{
    if (!isAlternate())
        return;
    std::vector<Line> rows;
    for (qint64 number = m_topLine; number < endLine(); ++number) {
        const Line row = line(number);
        rows.emplace_back(row.slice(0, size().width())).wrapped = false;
    }
    while (!rows.empty() && rows.back().textEnd() == 0)
        rows.pop_back();
    rows.emplace_back();

    const int cursorRow = m_primaryCaret.y();
    feed("\x18\x1b[?1047l\x1b[!p");
    placeCaret({0, cursorRow});
    qint64 end = endLine();
    while (end > m_topLine + cursorRow && line(end - 1).textEnd() == 0)
        --end;
    if (Grid::Row *last = m_primary.rowAt(int(end - 1 - m_topLine)))
        last->wrapped = false;
    replaceLines(end, endLine(), rows, {0, int(rows.size()) - 1});
    showChanges();
}

} // namespace Podhatch
