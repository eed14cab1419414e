#include "ui/screen/terminalpainter.h"

#include "core/terminal/characters.h"
#include "ui/screen/boxdrawing.h"
#include "ui/screen/terminalcolours.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// One that is too wide for its cells, as an emoji often is, is shrunk to fit.
void paintCentred(QPainter &painter, QPointF baseline, const QString &character, int room)
{
    const QFontMetricsF metrics(painter.font());
    const qreal width = metrics.horizontalAdvance(character);
    if (width <= room * 1.15) {
        painter.drawText(baseline + QPointF(std::floor(std::max(room - width, 0.0) / 2), 0), character);
        return;
    }
    painter.save();
    painter.translate(baseline);
    painter.scale(room / width, room / width);
    painter.drawText(QPointF(), character);
    painter.restore();
}

bool isEmojiAt(const Line &line, int column)
{
    using namespace Characters;
    const char32_t code = line.at(column);
    if (line.hasMark(column, asEmoji) || line.hasMark(column, keycap))
        return true;
    return isPictograph(code) && !line.hasMark(column, asText)
        && (code >= 0x1f300 || isFlagLetter(code) || line.clusterAt(column, column).second > column + 1);
}

} // namespace

TerminalPainter::TerminalPainter(const TerminalLook &look)
    : m_emojiFont(look.font)
    , m_isDark(look.isDark())
{
    m_emojiFont.setFamilies({u"Noto Color Emoji"_s, u"Apple Color Emoji"_s, u"Segoe UI Emoji"_s, look.font.family()});
    m_emojiFont.setStyleStrategy(QFont::PreferDefault);
    const QFontMetricsF metrics(look.font);
    m_cell = {std::max(qRound(metrics.horizontalAdvance(u'M')), 1), std::max(qCeil(metrics.height()), 1)};
    m_ascent = qRound(metrics.ascent());
    for (size_t index = 0; index < m_fonts.size(); ++index) {
        QFont &font = m_fonts.at(index) = look.font;
        font.setKerning(false);
        font.setBold(index % 2 == 1);
        font.setItalic(index >= 2);
        // With this, a run of ASCII lands on the grid and can be drawn in one go.
        font.setLetterSpacing(QFont::AbsoluteSpacing, m_cell.width() - QFontMetricsF(font).horizontalAdvance(u'M'));
    }
}

QColor TerminalPainter::foreground() const
{
    return colourOf(Token::Text, m_isDark != m_isReversed);
}

QColor TerminalPainter::background() const
{
    return colourOf(Token::Screen, m_isDark != m_isReversed);
}

void TerminalPainter::scaleFor(QPainter &painter, QPoint origin, const Line &line) const
{
    if (line.scale == Line::Scale::Single)
        return;
    painter.setClipRect(area(origin, 0, 2000));
    painter.translate(origin - QPoint(0, line.scale == Line::Scale::DoubleBottom ? m_cell.height() : 0));
    painter.scale(2, line.scale == Line::Scale::DoubleWidth ? 1 : 2);
    painter.translate(-origin);
}

QRect TerminalPainter::area(QPoint origin, int from, int to) const
{
    return {origin.x() + from * m_cell.width(), origin.y(), (to - from) * m_cell.width(), m_cell.height()};
}

void TerminalPainter::paintLine(QPainter &painter, QPoint origin, const Line &line, Columns selected,
                                Columns link) const
{
    const auto forEachRun = [this, &line](const auto &paint) {
        int from = 0;
        for (const Line::Run &run : line.runs) {
            QColor ink = resolveColour(run.style.foreground, foreground(), m_isDark);
            QColor paper = resolveColour(run.style.background, background(), m_isDark);
            if (run.style.reverse)
                std::swap(ink, paper);
            paint(std::exchange(from, run.end), run, ink, paper);
        }
    };
    forEachRun([&](int from, const Line::Run &run, const QColor &, const QColor &paper) {
        painter.fillRect(area(origin, from, run.end), paper);
    });
    painter.fillRect(area(origin, selected.first, selected.second), colourOf(Token::ScreenSelection, m_isDark));
    painter.fillRect(area(origin, link.first, link.second).adjusted(0, m_cell.height() - 1, 0, 0), foreground());
    forEachRun([&](int from, const Line::Run &run, const QColor &ink, const QColor &paper) {
        paintText(painter, origin, line, from, run.end, run.style, run.style.faint ? faintColour(ink, paper) : ink);
    });
}

void TerminalPainter::paintText(QPainter &painter, QPoint origin, const Line &line, int from, int to,
                                const CellStyle &style, const QColor &colour) const
{
    const QFont &font = m_fonts.at((style.bold ? 1U : 0U) + (style.italic ? 2U : 0U));
    painter.setPen(colour);
    // Any other character may come from a font with other widths, so each is placed by itself.
    const auto isPlain = [&line](int column) {
        return line.at(column) < 0x80
            && !std::ranges::binary_search(line.combining, column, {}, &std::pair<int, char32_t>::first);
    };
    // An emoji whose style changes halfway is drawn with its first part.
    const auto [firstStart, firstEnd] = line.clusterAt(from);
    for (int start = firstStart < from ? firstEnd : from, end = 0; start < to; start = end) {
        end = line.clusterAt(start, start).second;
        while (end < to && isPlain(start) && isPlain(end))
            ++end;
        const QPointF baseline(origin.x() + start * m_cell.width(), origin.y() + m_ascent);
        painter.setFont(font);
        if (isPlain(start))
            painter.drawText(baseline, line.text(start, end));
        else if (isEmojiAt(line, start))
            paintEmoji(painter, baseline, line, {start, end});
        else if (!drawBoxCharacter(painter, area(origin, start, start + 1), line.at(start), colour))
            paintCentred(painter, baseline, line.text(start, end), m_cell.width() * (end - start));
    }
    const QRect cells = area(origin, from, to);
    if (style.underline)
        painter.fillRect(cells.x(), origin.y() + m_ascent + 1, cells.width(), 1, colour);
    if (style.strike)
        painter.fillRect(cells.x(), cells.center().y(), cells.width(), 1, colour);
}

// A picture is two cells wide, however many cells the program counts for its parts.
void TerminalPainter::paintEmoji(QPainter &painter, QPointF baseline, const Line &line, Columns columns) const
{
    const auto [start, end] = columns;
    // Qt would look for the selector in another font, and so break the sequence in two.
    const QString text = line.text(start, end).remove(QChar(char16_t(Characters::asEmoji)));
    painter.setFont(m_emojiFont);
    int cells = 2;
    if (end - start == 1 && line.at(end) != 0 && line.at(end) != U' ')
        cells = 1;
    else if (end - start > 2 && QFontMetricsF(m_emojiFont).horizontalAdvance(text) > 2.75 * m_cell.width())
        cells = end - start; // The font has only the parts.
    paintCentred(painter, baseline, text, cells * m_cell.width());
}

void TerminalPainter::paintCursor(QPainter &painter, QPoint origin, const Line &line, int column,
                                  Screen::CursorShape shape, bool focused) const
{
    const auto [start, end] = line.clusterAt(column);
    const QRect cell = area(origin, start, end);
    if (!focused) {
        painter.setPen(foreground());
        painter.drawRect(cell.adjusted(0, 0, -1, -1));
    } else if (shape == Screen::CursorShape::Block) {
        painter.fillRect(cell, foreground());
        paintText(painter, origin, line, start, end, line.styleAt(start), background());
    } else {
        painter.fillRect(shape == Screen::CursorShape::Bar ? cell.adjusted(0, 0, 2 - cell.width(), 0)
                                                           : cell.adjusted(0, cell.height() - 2, 0, 0),
                         foreground());
    }
}

void TerminalPainter::paintComposition(QPainter &painter, QPoint at, const QString &text) const
{
    QFont font = m_fonts.front();
    font.setUnderline(true);
    painter.fillRect(QRect(at, QSize(QFontMetrics(font).horizontalAdvance(text), m_cell.height())), background());
    painter.setFont(font);
    painter.setPen(foreground());
    painter.drawText(at + QPoint(0, m_ascent), text);
}

} // namespace Podhatch
