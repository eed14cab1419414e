#include "core/logs/logmeaning.h"
#include "ui/features/logs/logheader.h"
#include "ui/features/logs/logreading.h"
#include "ui/features/logs/logview.h"
#include "ui/kit/painting.h"

#include <QPainter>
#include <QScrollBar>

namespace Podhatch {

void LogView::paintEvent(QPaintEvent *)
{
    m_reading->noteChange();
    if (m_header->isVisible())
        m_header->setTitles(LogRow::header(m_document.prefix(), m_look.columns), textLeft());
    QPainter painter(viewport());
    if (m_document.isNarrowed() && m_document.rowCount() == 0 && !m_document.isFiltering()) {
        painter.setFont(interfaceFont());
        painter.setPen(colourOf(Tone::Muted));
        painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No line matches the filter"));
        return;
    }
    const auto [from, to] = std::minmax(m_anchor, m_cursor);
    int widest = 0;
    for (const Placed &line : visibleLines()) {
        const QTextLayout &layout = line.laid->layout;
        paintGround(painter, line);
        QList<QTextLayout::FormatRange> selection;
        if (from != to && line.number >= from.number && line.number <= to.number) {
            const int start = line.number == from.number ? from.offset : 0;
            const int end = line.number == to.number ? to.offset : int(layout.text().size());
            selection.append({start, end - start,
                              inked(palette().color(QPalette::HighlightedText), palette().color(QPalette::Highlight))});
        }
        painter.setPen(colourOf(Tone::Text));
        layout.draw(&painter, QPointF(textLeft(), line.top + 1), selection, viewport()->rect());
        for (int strip = 0; strip < layout.lineCount() && !m_wraps; ++strip)
            widest = std::max(widest, int(layout.lineAt(strip).naturalTextWidth()) + 2 * margin);
    }
    if (const QRect caret = rectOf(m_cursor); !caret.isEmpty() && from == to) {
        paintCard(painter, QRectF(Metric::step, caret.top(), viewport()->width() - 2 * Metric::step, stripHeight() + 1),
                  {}, colourOf(hasFocus() ? Token::Accent : Token::Outline), Metric::step);
        paintButtons(painter, caret.top());
    }
    if (m_pointer)
        paintButtons(painter, m_pointer->y());
    if (const int beyond = widest - viewport()->width(); beyond > horizontalScrollBar()->maximum()) {
        horizontalScrollBar()->setPageStep(viewport()->width());
        horizontalScrollBar()->setMaximum(beyond);
    }
}

void LogView::paintGround(QPainter &painter, const Placed &line) const
{
    const LogRow &row = line.laid->row;
    const QTextLayout &layout = line.laid->layout;
    const QRect area(0, line.top, viewport()->width(), layout.lineCount() * stripHeight());
    const Tone tone = toneOf(row.mark.level);
    if (line.number == m_marked)
        painter.fillRect(area, colourOf(Token::Selection));
    else if (row.mark.level >= LogLevel::Error)
        painter.fillRect(area, blend(colourOf(Token::Page), colourOf(tone), 0.06));
    if (row.mark.level >= LogLevel::Warning)
        painter.fillRect(0, area.top(), 2, area.height(), colourOf(tone));

    if (!row.fields.isEmpty()) {
        const int top = line.top + layout.lineForTextPosition(row.fields.first().start).lineNumber() * stripHeight();
        paintCard(painter,
                  QRect(QPoint(margin - Metric::step, top + 1), area.bottomRight() - QPoint(2 * Metric::step, 0)),
                  colourOf(Token::Panel), colourOf(Token::Line));
    }
    if (row.levelStart >= 0 && row.mark.level >= LogLevel::Warning) {
        const QTextLine strip = layout.lineForTextPosition(row.levelStart);
        const qreal left = strip.cursorToX(row.levelStart);
        const qreal right = strip.cursorToX(row.levelStart + int(qstrlen(nameOf(row.mark.level))));
        paintCard(painter,
                  QRectF(textLeft() + left - Metric::step, line.top + strip.y() + 1, right - left + 2 * Metric::step,
                         stripHeight() - 1),
                  tintOf(tone), {}, Metric::step);
    }
    if (row.canOpen) {
        paintChevron(painter, QPointF(textLeft() - margin / 2.0 + 1, line.top + stripHeight() / 2.0 + 0.5),
                     row.fields.isEmpty() ? Qt::RightArrow : Qt::DownArrow,
                     colourOf(row.fields.isEmpty() ? Token::Outline : Token::Text));
    }
}

// The commands for one strip. They show while the pointer or the caret is on it.
QList<LogView::Button> LogView::buttonsAt(int y) const
{
    const Spot spot = spotAt({0, y});
    const QRect strip = rectOf(spot);
    if (strip.isEmpty())
        return {};
    const LaidPtr laid = layOut(spot.number);
    const QRect area(0, strip.top() + 1, stripHeight() + Metric::step, stripHeight() - 1);
    const int start = laid->layout.lineAt(stripOf(spot).offset).textStart();
    if (const LogRow::Field *field = laid->row.fieldAt(start); field && field->start == start) {
        const auto at = [&](int index) { return area.translated(textLeft() + index * (area.width() + 2), 0); };
        return {{at(0), "filter", "logs.keep", tr("Keep lines with this value")},
                {at(1), "filter-out", "logs.hide", tr("Hide lines with this value")},
                {at(2), "columns", "logs.column", tr("Show or hide as a column")}};
    }
    if (start > 0 || !m_document.isNarrowed())
        return {};
    return {{area.translated(viewport()->width() - area.width() - 2 * Metric::step, 0), "context", "logs.context",
             tr("Show in context")}};
}

void LogView::paintButtons(QPainter &painter, int y) const
{
    for (const Button &button : buttonsAt(y)) {
        const bool isUnderPointer = m_pointer && button.area.contains(*m_pointer);
        paintCard(painter, button.area, colourOf(isUnderPointer ? Token::Selection : Token::Panel), {}, Metric::step);
        icon(button.icon, isUnderPointer ? Tone::Text : Tone::Accent)
            .paint(&painter, button.area.adjusted(1, 1, -1, -1));
    }
}

} // namespace Podhatch
