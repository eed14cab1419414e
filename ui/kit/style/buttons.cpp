#include "ui/kit/style/keyboardcues.h"
#include "ui/kit/style/parts.h"

#include <QDialogButtonBox>
#include <QPainter>
#include <QTabBar>

namespace Podhatch::Parts {

namespace {

constexpr int buttonPadding = 3 * Metric::step;
constexpr int iconGap = 6;
constexpr int chevronRoom = 14;

// What a push button and a tool button have in common.
struct Label
{
    QIcon icon;
    QSize iconSize;
    QString text;
    bool hasChevron = false;

    int width(const QFontMetrics &metrics) const
    {
        const int gap = icon.isNull() || text.isEmpty() ? 0 : iconGap;
        const int words = text.isEmpty() ? 0 : metrics.size(Qt::TextShowMnemonic, text).width();
        return (icon.isNull() ? 0 : iconSize.width()) + gap + words + (hasChevron ? chevronRoom : 0);
    }
};

Label labelOf(const QStyleOptionButton &option)
{
    return {option.icon, option.iconSize, option.text, option.features.testFlag(QStyleOptionButton::HasMenu)};
}

Label labelOf(const QStyleOptionToolButton &option, const QWidget *widget)
{
    const bool hasWords = option.toolButtonStyle != Qt::ToolButtonIconOnly || option.icon.isNull();
    const bool opensMenu =
        (option.features & QStyleOptionToolButton::HasMenu) || (widget && widget->property(chevronProperty).toBool());
    return {option.toolButtonStyle == Qt::ToolButtonTextOnly ? QIcon() : option.icon, option.iconSize,
            hasWords ? option.text : QString(),
            hasWords && opensMenu && !option.features.testFlag(QStyleOptionToolButton::MenuButtonPopup)};
}

// Invalid for a button that is not filled.
QColor fillOf(const QStyleOption &option, const QWidget *widget)
{
    if (!widget || !(option.state & QStyle::State_Enabled))
        return {};
    if (widget->property(destructiveProperty).toBool())
        return colourOf(Token::Fault);
    const auto *push = qstyleoption_cast<const QStyleOptionButton *>(&option);
    const bool isDefault = push && push->features.testFlag(QStyleOptionButton::DefaultButton);
    const QVariant primary = widget->property(primaryProperty);
    const bool isFilled = primary.isValid() ? primary.toBool() : isDefault;
    return isFilled ? colourOf(Token::Accent) : QColor();
}

bool isBare(const QStyleOption &option)
{
    const auto *push = qstyleoption_cast<const QStyleOptionButton *>(&option);
    return push ? push->features.testFlag(QStyleOptionButton::Flat) : option.state.testFlag(QStyle::State_AutoRaise);
}

void paintLabel(QPainter &painter, const QStyleOption &option, const QRect &area, const Label &label,
                const QWidget *widget)
{
    const bool isFilled = fillOf(option, widget).isValid();
    const bool isOn = option.state.testFlag(QStyle::State_On);
    const QColor ink = isFilled ? colourOf(Token::OnFill) : inkOf(option, isOn ? Token::Accent : Token::Text);
    if (QFont font = painter.font(); isFilled && font.weight() < QFont::Medium) { // The padding has room for that.
        font.setWeight(QFont::Medium);
        painter.setFont(font);
    }
    const int least = label.text.isEmpty() ? 0 : Metric::step;
    const int spare = std::max((area.width() - label.width(painter.fontMetrics())) / 2, least);
    QRect rest = area.adjusted(spare, 0, -spare, 0);
    const auto placed = [&](const QRect &part) { return QStyle::visualRect(option.direction, area, part); };
    if (!label.icon.isNull()) {
        const QIcon::Mode mode = option.state & QStyle::State_Enabled ? QIcon::Normal : QIcon::Disabled;
        const qreal scale = painter.device()->devicePixelRatioF();
        QPixmap picture(label.iconSize * scale);
        picture.setDevicePixelRatio(scale);
        picture.fill(Qt::transparent);
        QPainter tinter(&picture);
        label.icon.paint(&tinter, {{}, label.iconSize}, Qt::AlignCenter, mode, isOn ? QIcon::On : QIcon::Off);
        tinter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        if (isFilled || isOn)
            tinter.fillRect(QRect({}, label.iconSize), ink);
        tinter.end();
        const QPoint corner(rest.left(), rest.top() + (rest.height() - label.iconSize.height()) / 2);
        painter.drawPixmap(placed({corner, label.iconSize}).topLeft(), picture);
        rest.setLeft(rest.left() + label.iconSize.width() + iconGap);
    }
    if (label.hasChevron) {
        rest.setRight(rest.right() - chevronRoom);
        const QRect room(rest.right() + 7, rest.top(), chevronRoom - 6, rest.height());
        paintChevron(painter, QRectF(placed(room)).center(), Qt::DownArrow,
                     isFilled ? ink : inkOf(option, Token::QuietText));
    }
    const bool fits = label.width(painter.fontMetrics()) <= area.width() - 2 * least;
    painter.setPen(ink);
    painter.drawText(
        placed(rest), int(Qt::AlignLeft | Qt::AlignVCenter) | Qt::TextDontClip | mnemonicFlags(),
        fits ? label.text
             : painter.fontMetrics().elidedText(label.text, Qt::ElideMiddle, rest.width(), Qt::TextShowMnemonic));
}

} // namespace

int controlHeight(const QFontMetrics &metrics)
{
    return std::max(Metric::control, metrics.height() + 2 * Metric::step);
}

int mnemonicFlags()
{
    return KeyboardCues::showMnemonics() ? Qt::TextShowMnemonic : Qt::TextHideMnemonic;
}

bool showsFocus(const QStyleOption &option)
{
    return option.state.testFlag(QStyle::State_HasFocus) && KeyboardCues::showFocus();
}

QColor inkOf(const QStyleOption &option, Token token)
{
    return colourOf(option.state & QStyle::State_Enabled ? token : Token::DisabledText);
}

void paintWash(QPainter &painter, const QStyleOption &option)
{
    if ((option.state & QStyle::State_Enabled) && (option.state & (QStyle::State_Sunken | QStyle::State_MouseOver)))
        paintCard(painter, option.rect, colourOf(option.state & QStyle::State_Sunken ? Token::Pressed : Token::Hover));
}

void paintButtonPanel(QPainter &painter, const QStyleOption &option, const QWidget *widget)
{
    if (const QColor fill = fillOf(option, widget); fill.isValid()) {
        // Towards the colour of text, which only adds to the label's contrast.
        const qreal hover = option.state & QStyle::State_MouseOver ? 0.14 : 0;
        paintCard(painter, option.rect,
                  blend(fill, colourOf(Token::Text), option.state & QStyle::State_Sunken ? 0.28 : hover));
        if (showsFocus(option))
            paintCard(painter, option.rect.adjusted(2, 2, -2, -2), {}, colourOf(Token::OnFill), Metric::corner - 2);
        return;
    }
    if (option.state & QStyle::State_On) {
        const bool isTouched = option.state & (QStyle::State_MouseOver | QStyle::State_Sunken);
        paintCard(painter, option.rect, colourOf(Token::Selection),
                  colourOf(isTouched || !isBare(option) ? Token::TextSelection : Token::Selection));
    } else {
        if (!isBare(option))
            paintCard(painter, option.rect, colourOf(Token::Page),
                      colourOf(option.state & QStyle::State_Enabled ? Token::Edge : Token::Line));
        paintWash(painter, option);
    }
    if (showsFocus(option))
        paintFocusRing(painter, option.rect);
}

void paintPushButton(QPainter &painter, const QStyleOptionButton &option, const QWidget *widget)
{
    paintButtonPanel(painter, option, widget);
    paintLabel(painter, option, option.rect, labelOf(option), widget);
}

void paintToolButton(QPainter &painter, const QStyleOptionToolButton &option, const QWidget *widget)
{
    const bool isArrow = option.features.testFlag(QStyleOptionToolButton::Arrow);
    if (isArrow && widget && qobject_cast<const QTabBar *>(widget->parentWidget())) { // It lies over the tabs.
        painter.fillRect(option.rect, option.palette.window());
        paintLineBelow(painter, option.rect);
        paintWash(painter, option);
    } else {
        paintButtonPanel(painter, option, widget);
    }
    QRect area = option.rect;
    if (option.features & QStyleOptionToolButton::MenuButtonPopup) {
        area.setWidth(area.width() - iconSide);
        const QRect arrow(area.right(), area.top(), iconSide - 2, area.height());
        paintChevron(painter, QRectF(QStyle::visualRect(option.direction, option.rect, arrow)).center(), Qt::DownArrow,
                     fillOf(option, widget).isValid() ? colourOf(Token::OnFill) : inkOf(option, Token::QuietText));
        area = QStyle::visualRect(option.direction, option.rect, area);
    }
    painter.setFont(option.font);
    Label label = labelOf(option, widget);
    if (isArrow && label.text.isEmpty()) {
        paintChevron(painter, QRectF(area).center(), option.arrowType, inkOf(option));
        return;
    }
    if (isArrow) { // The arrow stands where an icon would.
        const QRect arrow(area.left() + Metric::step, area.top(), iconSide, area.height());
        paintChevron(painter, QRectF(arrow).center(), option.arrowType, inkOf(option, Token::QuietText));
        area.setLeft(area.left() + iconSide);
        label.icon = {};
    }
    paintLabel(painter, option, area, label, widget);
}

QSize pushButtonSize(const QStyleOptionButton &option, const QWidget *widget)
{
    const int height = controlHeight(option.fontMetrics);
    const int least =
        widget && qobject_cast<const QDialogButtonBox *>(widget->parentWidget()) ? 20 * Metric::step : height;
    const int sides = option.text.isEmpty() ? 0 : 2 * buttonPadding;
    return {std::max(labelOf(option).width(option.fontMetrics) + sides, least), height};
}

QSize toolButtonSize(const QStyleOptionToolButton &option, QSize contents, const QWidget *widget)
{
    const Label label = labelOf(option, widget);
    const int height = std::max(controlHeight(option.fontMetrics), contents.height() + Metric::step);
    int width = label.width(option.fontMetrics);
    if (!label.text.isEmpty())
        width += 2 * (isBare(option) ? padding : buttonPadding);
    if (option.features & QStyleOptionToolButton::Arrow)
        width += iconSide;
    const int menu = option.features & QStyleOptionToolButton::MenuButtonPopup ? iconSide : 0;
    return {std::max(width, height) + menu, height};
}

} // namespace Podhatch::Parts
