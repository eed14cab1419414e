#include "ui/screen/terminalpainter.h"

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
            const QColor ink = resolveColour(run.style.foreground, foreground(), m_isDark);
            const QColor paper = resolveColour(run.style.background, background(), m_isDark);
            paint(std::exchange(from, run.end), run, run.style.reverse ? paper : ink, run.style.reverse ? ink : paper);
        }
    };
    forEachRun([&](int from, const Line::Run &run, const QColor &, const QColor &paper) {
        painter.fillRect(area(origin, from, run.end), paper);
    });
    painter.fillRect(area(origin, selected.first, selected.second), colourOf(Token::ScreenSelection, m_isDark));
    painter.fillRect(area(origin, link.first, link.second).adjusted(0, m_cell.height() - 1, 0, 0), foreground());
    forEachRun([&](int from, const Line::Run &run, const QColor &ink, const QColor &) {
        paintText(painter, origin, line, from, run.end, run.style, ink);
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
    for (int start = from, end = 0; start < to; start = end) {
        end = start + 1;
        while (end < to && isPlain(start) && isPlain(end))
            ++end;
        const QPointF baseline(origin.x() + start * m_cell.width(), origin.y() + m_ascent);
        painter.setFont(line.at(start) >= 0x1f300 && line.at(start) < 0x1fb00 ? m_emojiFont : font);
        if (isPlain(start))
            painter.drawText(baseline, line.text(start, end));
        else if (line.at(start) != Line::wideTail
                 && !drawBoxCharacter(painter, area(origin, start, end), line.at(start), colour))
            paintCentred(painter, baseline, line.text(start, end),
                         m_cell.width() * (line.at(end) == Line::wideTail ? 2 : 1));
    }
    const QRect cells = area(origin, from, to);
    if (style.underline)
        painter.fillRect(cells.x(), origin.y() + m_ascent + 1, cells.width(), 1, colour);
    if (style.strike)
        painter.fillRect(cells.x(), cells.center().y(), cells.width(), 1, colour);
}

void TerminalPainter::paintCursor(QPainter &painter, QPoint origin, const Line &line, int column,
                                  Screen::CursorShape shape, bool focused) const
{
    const QRect cell = area(origin, column, column + (line.at(column + 1) == Line::wideTail ? 2 : 1));
    if (!focused) {
        painter.setPen(foreground());
        painter.drawRect(cell.adjusted(0, 0, -1, -1));
    } else if (shape == Screen::CursorShape::Block) {
        painter.fillRect(cell, foreground());
        paintText(painter, origin, line, column, column + 1, line.styleAt(column), background());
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
