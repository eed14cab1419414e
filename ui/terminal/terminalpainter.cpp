#include "ui/terminal/terminalpainter.h"

#include "ui/terminal/boxdrawing.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// xterm's 256 colours, with the first sixteen chosen to be readable on the background.
QColor indexedColour(int index, bool isDark)
{
    constexpr std::array<QRgb, 16> onDark{0x2b2f36, 0xe5645c, 0x5cbf75, 0xdcb04a, 0x5b96f0, 0xbf7ae0,
                                          0x45b8c4, 0xc5cad1, 0x7a828e, 0xff8a80, 0x80dd96, 0xf3cf72,
                                          0x86b5ff, 0xd9a0f5, 0x72d7e1, 0xffffff};
    constexpr std::array<QRgb, 16> onLight{0x1c2026, 0xc42b27, 0x1a7f3c, 0x8f6400, 0x1d5bbf, 0x8e3bb8,
                                           0x0f7d8a, 0xb4bac3, 0x626a76, 0xe0463f, 0x249a4c, 0xb07d00,
                                           0x3577e0, 0xa957d4, 0x1797a6, 0xeceef1};
    if (index < 16)
        return {(isDark ? onDark : onLight).at(size_t(index))};
    if (index >= 232) {
        const int grey = 8 + (index - 232) * 10;
        return {grey, grey, grey};
    }
    const auto level = [](int step) { return step == 0 ? 0 : 55 + step * 40; };
    return {level((index - 16) / 36), level((index - 16) / 6 % 6), level((index - 16) % 6)};
}

QColor resolve(quint32 colour, const QColor &fallback, bool isDark)
{
    if (colour == CellStyle::defaultColour)
        return fallback;
    return colour & CellStyle::indexed ? indexedColour(int(colour & 0xff), isDark) : QColor(QRgb(colour & 0xffffff));
}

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
    return {m_isDark != m_isReversed ? QRgb(0xd9dde3) : QRgb(0x1c2026)};
}

QColor TerminalPainter::background() const
{
    return {m_isDark != m_isReversed ? QRgb(0x16181c) : QRgb(0xffffff)};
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
            const QColor ink = resolve(run.style.foreground, foreground(), m_isDark);
            const QColor paper = resolve(run.style.background, background(), m_isDark);
            paint(std::exchange(from, run.end), run, run.style.reverse ? paper : ink, run.style.reverse ? ink : paper);
        }
    };
    forEachRun([&](int from, const Line::Run &run, const QColor &, const QColor &paper) {
        painter.fillRect(area(origin, from, run.end), paper);
    });
    painter.fillRect(area(origin, selected.first, selected.second), QColor(0x3b, 0x82, 0xf6, m_isDark ? 120 : 90));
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
