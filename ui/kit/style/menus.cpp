#include "ui/kit/style/parts.h"

#include <QPainter>

namespace Podhatch::Parts {

namespace {

// Where an item's text starts. Icons and ticks share the column before it.
int textIndent(const QStyleOptionMenuItem &option)
{
    return option.maxIconWidth > 0 || option.menuHasCheckableItems ? 2 * padding + iconSide : padding + Metric::step;
}

void paintSeparator(QPainter &painter, const QStyleOptionMenuItem &option)
{
    if (option.text.isEmpty()) {
        painter.fillRect(option.rect.left(), option.rect.center().y(), option.rect.width(), 1, colourOf(Token::Line));
        return;
    }
    painter.setPen(colourOf(Token::QuietText));
    painter.drawText(option.rect.adjusted(padding, 0, -padding, 0),
                     int(Qt::AlignLeft | Qt::AlignVCenter) | Qt::TextHideMnemonic, option.text);
}

} // namespace

// Square, since a window has round corners only where a compositor runs.
void paintPopup(QPainter &painter, const QRect &area, const QColor &ground)
{
    painter.fillRect(area, colourOf(Token::Edge));
    painter.fillRect(area.adjusted(1, 1, -1, -1), ground);
}

void paintMenuItem(QPainter &painter, const QStyleOptionMenuItem &option)
{
    painter.setFont(option.font);
    if (option.menuItemType == QStyleOptionMenuItem::Separator) {
        paintSeparator(painter, option);
        return;
    }
    const bool isEnabled = option.state.testFlag(QStyle::State_Enabled);
    const auto placed = [&option](const QRect &part) {
        return QStyle::visualRect(option.direction, option.rect, part);
    };
    if (option.state & QStyle::State_Selected)
        paintCard(painter, option.rect, colourOf(isEnabled ? Token::Selection : Token::Hover));

    const QRect mark = placed(
        {option.rect.left() + padding, option.rect.top() + (option.rect.height() - iconSide) / 2, iconSide, iconSide});
    if (option.checked)
        paintTick(painter, QRectF(mark).center(), inkOf(option, Token::Accent));
    else
        option.icon.paint(&painter, mark, Qt::AlignCenter, isEnabled ? QIcon::Normal : QIcon::Disabled);

    const QRect words = placed(option.rect.adjusted(textIndent(option), 0, -padding - Metric::step, 0));
    painter.setPen(inkOf(option));
    painter.drawText(words, int(Qt::AlignLeft | Qt::AlignVCenter) | Qt::TextSingleLine | mnemonicFlags(),
                     option.text.section(u'\t', 0, 0));
    painter.setPen(inkOf(option, Token::QuietText));
    painter.drawText(words, int(Qt::AlignRight | Qt::AlignVCenter) | Qt::TextSingleLine, option.text.section(u'\t', 1));
    if (option.menuItemType == QStyleOptionMenuItem::SubMenu) {
        const QRect arrow = placed(option.rect.adjusted(option.rect.width() - arrowRoom, 0, 0, 0));
        paintChevron(painter, QRectF(arrow).center(),
                     option.direction == Qt::RightToLeft ? Qt::LeftArrow : Qt::RightArrow,
                     inkOf(option, Token::QuietText));
    }
}

void paintMenuBarItem(QPainter &painter, const QStyleOptionMenuItem &option)
{
    if (option.state & QStyle::State_Selected)
        paintCard(painter, option.rect, colourOf(Token::Selection));
    painter.setPen(inkOf(option));
    painter.drawText(option.rect, int(Qt::AlignCenter) | mnemonicFlags(), option.text);
}

// The menu itself adds the width of the longest key.
QSize menuItemSize(const QStyleOptionMenuItem &option, QSize contents)
{
    const int height = controlHeight(option.fontMetrics);
    if (option.menuItemType != QStyleOptionMenuItem::Separator)
        return {textIndent(option) + contents.width() + arrowRoom + 2 * padding, std::max(height, contents.height())};
    if (option.text.isEmpty())
        return {padding, padding + 1};
    return {option.fontMetrics.horizontalAdvance(option.text) + 3 * padding, height};
}

} // namespace Podhatch::Parts
