#include "ui/views/tableheader.h"

#include "ui/views/tablecells.h"

#include <QMouseEvent>
#include <QPainter>

namespace Podhatch {

namespace {

void paintSortMark(QPainter &painter, QPointF centre, Qt::SortOrder order)
{
    const qreal rise = order == Qt::AscendingOrder ? 1.5 : -1.5;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colourOf(Token::QuietText), 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF{centre + QPointF(-3, rise), centre - QPointF(0, rise), centre + QPointF(3, rise)});
}

} // namespace

TableHeader::TableHeader(const TableCells &cells, QWidget *parent)
    : QHeaderView(Qt::Horizontal, parent)
    , m_cells(cells)
{
}

QFont TableHeader::headingFont() const
{
    QFont smaller = parentWidget()->font();
    if (smaller.pointSizeF() > 0)
        smaller.setPointSizeF(smaller.pointSizeF() * 0.92);
    smaller.setWeight(QFont::Medium);
    return smaller;
}

QString TableHeader::titleOf(int column) const
{
    return model()->headerData(column, Qt::Horizontal).toString();
}

QSize TableHeader::sizeHint() const
{
    return {0, std::max(Metric::row, fontMetrics().height() + Metric::step)};
}

QSize TableHeader::sectionSizeFromContents(int column) const
{
    // The sort mark of a first column of numbers would touch the table's edge.
    const int spare = visualIndex(column) == 0 ? 2 * Metric::step : 2;
    return {QFontMetrics(headingFont()).horizontalAdvance(titleOf(column)) + 2 * TableCells::margin + spare,
            sizeHint().height()};
}

void TableHeader::paintEvent(QPaintEvent *event)
{
    QHeaderView::paintEvent(event);
    QPainter painter(viewport());
    painter.fillRect(QRect(length() - offset(), 0, width(), height()), colourOf(Token::Page));
    painter.fillRect(0, height() - 1, width(), 1, colourOf(Token::Line));
}

void TableHeader::paintSection(QPainter *painter, const QRect &area, int column) const
{
    if (!area.isValid())
        return;
    painter->save();
    painter->fillRect(area, colourOf(Token::Page));
    // The edges that can be dragged show only when the pointer is near.
    if (viewport()->underMouse())
        painter->fillRect(area.right(), area.top() + 7, 1, area.height() - 14, colourOf(Token::Line));
    QRect room = area.adjusted(TableCells::margin, 0, -TableCells::margin, -1);
    // The heading stands over the numbers, and not over their bars.
    if (const int numbers = m_cells.numberRoom(column, parentWidget()->font()); numbers > 0)
        room.setWidth(std::min(room.width(),
                               std::max(numbers, QFontMetrics(headingFont()).horizontalAdvance(titleOf(column)) + 2)));
    const bool isRight = m_cells.holdsNumbers(column);
    painter->setFont(headingFont());
    painter->setPen(colourOf(Token::QuietText));
    QRect words;
    painter->drawText(room, (isRight ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter | Qt::TextSingleLine,
                      painter->fontMetrics().elidedText(titleOf(column), Qt::ElideRight, room.width()), &words);
    if (column == sortIndicatorSection())
        paintSortMark(*painter, QPointF(isRight ? words.left() - 7 : words.right() + 8, room.center().y() + 1.5),
                      sortIndicatorOrder());
    painter->restore();
}

void TableHeader::mousePressEvent(QMouseEvent *event)
{
    m_isPressed = event->button() == Qt::LeftButton;
    QHeaderView::mousePressEvent(event);
}

void TableHeader::mouseReleaseEvent(QMouseEvent *event)
{
    QHeaderView::mouseReleaseEvent(event);
    m_isPressed = false;
    emit released();
}

bool TableHeader::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::Enter || event->type() == QEvent::Leave)
        viewport()->update();
    return QHeaderView::viewportEvent(event);
}

} // namespace Podhatch
