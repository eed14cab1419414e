#include "ui/kit/style/keyboardcues.h"
#include "ui/kit/style/parts.h"

#include <QPainter>
#include <QTableView>
#include <QTreeView>

namespace Podhatch::Parts {

namespace {

// A table has headings, and square rows with lines between them. Any other list has rounded rows.
bool isTable(const QObject *view)
{
    const auto *tree = qobject_cast<const QTreeView *>(view);
    return tree ? !tree->isHeaderHidden() : qobject_cast<const QTableView *>(view) != nullptr;
}

// Invalid for a row at rest.
QColor groundOf(const QStyleOption &option, const QWidget *view)
{
    if (option.state & QStyle::State_Selected) {
        const bool isGrey = view && !view->hasFocus() && view->property(greyingProperty).toBool();
        return isGrey ? tintOf(Tone::Muted) : colourOf(Token::Selection);
    }
    const bool isHovered = (option.state & QStyle::State_MouseOver) && (option.state & QStyle::State_Enabled);
    return isHovered ? colourOf(Token::Hover) : QColor();
}

} // namespace

void paintRow(QPainter &painter, const QStyleOptionViewItem &option, const QWidget *widget)
{
    if (!isTable(widget))
        return;
    if (option.state & QStyle::State_Selected)
        painter.fillRect(option.rect, groundOf(option, widget));
    paintLineBelow(painter, option.rect);
}

void paintCell(QPainter &painter, const QStyleOptionViewItem &option, const QWidget *widget)
{
    const QColor ground = groundOf(option, widget);
    const bool hasOwnGround = option.backgroundBrush.style() != Qt::NoBrush;
    if (isTable(widget)) {
        if (hasOwnGround)
            painter.fillRect(option.rect.adjusted(0, 0, 0, -1), option.backgroundBrush);
        if (ground.isValid())
            painter.fillRect(option.rect.adjusted(0, 0, 0, -1), ground);
        return;
    }
    if (!ground.isValid() && !hasOwnGround)
        return;
    // Only the ends of the row are round, so a cell's card reaches into its neighbours and is clipped.
    using Item = QStyleOptionViewItem;
    const int before = option.viewItemPosition == Item::Middle || option.viewItemPosition == Item::End ? padding : 0;
    const int after =
        option.viewItemPosition == Item::Middle || option.viewItemPosition == Item::Beginning ? padding : 0;
    const QRect card = QStyle::visualRect(option.direction, option.rect, option.rect.adjusted(-before, 1, after, -1));
    painter.save();
    painter.setClipRect(option.rect, Qt::IntersectClip);
    if (hasOwnGround)
        paintCard(painter, card, option.backgroundBrush.color());
    paintCard(painter, card, ground);
    painter.restore();
}

void paintFocus(QPainter &painter, const QStyleOption &option, const QWidget *widget)
{
    if (!KeyboardCues::showFocus())
        return;
    const QColor accent = colourOf(Token::Accent);
    const QObject *owner = widget ? widget : option.styleObject; // A tree does not pass itself for a whole row.
    if (isTable(owner))
        paintCard(painter, option.rect.adjusted(0, 0, 0, -1), {}, accent, 2);
    else if (qobject_cast<const QAbstractItemView *>(owner))
        paintCard(painter, option.rect.adjusted(0, 1, 0, -1), {}, accent);
    else
        paintFocusRing(painter, option.rect);
}

// A selected cell keeps the colour of its text, and what a table aligns to the right is drawn as a number.
void paintItem(QPainter &painter, const QStyleOptionViewItem &option, const QWidget *widget, const QStyle *base)
{
    QStyleOptionViewItem cell = option;
    if (cell.state & QStyle::State_Selected)
        cell.palette.setBrush(QPalette::HighlightedText, option.palette.text());
    const bool isNumber = isTable(widget) && cell.displayAlignment.testFlag(Qt::AlignRight) && cell.icon.isNull();
    if (isNumber)
        cell.text.clear();
    base->drawControl(QStyle::CE_ItemViewItem, &cell, &painter, widget);
    if (!isNumber)
        return;
    painter.setFont(option.font);
    painter.setPen(option.state & QStyle::State_Enabled ? option.palette.color(QPalette::Text)
                                                        : colourOf(Token::DisabledText));
    paintNumber(painter, option.rect.adjusted(padding, 0, -padding, 0), option.text);
}

void paintBranch(QPainter &painter, const QStyleOption &option)
{
    const Qt::ArrowType closed = option.direction == Qt::RightToLeft ? Qt::LeftArrow : Qt::RightArrow;
    if (option.state & QStyle::State_Children)
        paintChevron(painter, QRectF(option.rect).center(), option.state & QStyle::State_Open ? Qt::DownArrow : closed,
                     colourOf(Token::QuietText));
}

void paintHeaderGround(QPainter &painter, const QStyleOption &option)
{
    painter.fillRect(option.rect, option.palette.base());
    paintLineBelow(painter, option.rect);
}

// The sort mark stays next to the words, on the side that does not move them out of line with the cells.
void paintHeader(QPainter &painter, const QStyleOptionHeader &option)
{
    paintHeaderGround(painter, option);
    const bool isHovered = option.state.testFlag(QStyle::State_MouseOver);
    if (isHovered) { // Where the column can be resized.
        for (const int x : {option.rect.left(), option.rect.right()})
            painter.fillRect(x, option.rect.top() + padding, 1, option.rect.height() - 2 * padding,
                             colourOf(Token::Edge));
    }
    QFont font = painter.font();
    font.setWeight(QFont::Medium);
    font.setPointSizeF(font.pointSizeF() * 0.93);
    painter.setFont(font);
    const int markRoom = option.sortIndicator == QStyleOptionHeader::None ? 0 : iconSide;
    const QRect area = option.rect.adjusted(padding, 0, -padding, -1);
    const QString text = painter.fontMetrics().elidedText(option.text, Qt::ElideRight, area.width() - markRoom / 2);
    const Qt::Alignment side = option.textAlignment & Qt::AlignHorizontal_Mask;
    const QColor ink = inkOf(option, isHovered ? Token::Text : Token::QuietText);
    QRect words;
    painter.setPen(ink);
    painter.drawText(area, int(side | Qt::AlignVCenter) | Qt::TextSingleLine, text, &words);
    if (markRoom == 0)
        return;
    const bool isAtRight = QStyle::visualAlignment(option.direction, side).testFlag(Qt::AlignRight);
    const qreal x = isAtRight ? words.left() - markRoom / 2.0 : words.right() + 1 + markRoom / 2.0;
    // Qt calls an ascending order SortDown.
    paintChevron(painter, {x, QRectF(area).center().y()},
                 option.sortIndicator == QStyleOptionHeader::SortDown ? Qt::UpArrow : Qt::DownArrow, ink);
}

} // namespace Podhatch::Parts
