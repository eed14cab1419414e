#include "ui/kit/style/parts.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QPainter>

namespace Podhatch::Parts {

namespace {

// A field has a ground and an outline of its own, so it shows on a tinted banner too.
void paintField(QPainter &painter, const QStyleOption &option)
{
    if (!(option.state & QStyle::State_Enabled)) {
        paintCard(painter, option.rect, colourOf(Token::Panel), colourOf(Token::Edge));
        return;
    }
    paintCard(painter, option.rect, colourOf(Token::Page),
              colourOf(option.state & QStyle::State_MouseOver ? Token::QuietText : Token::Outline));
    if (option.state & QStyle::State_HasFocus)
        paintFocusRing(painter, option.rect);
}

// The box of a check box or the ring of a radio button. Returns its centre.
QPointF paintIndicator(QPainter &painter, const QStyleOption &option, qreal corner)
{
    const QRectF box = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {iconSide, iconSide}, option.rect);
    if (option.state & (QStyle::State_On | QStyle::State_NoChange))
        paintCard(painter, box, inkOf(option, Token::Accent), {}, corner);
    else
        paintCard(painter, box, colourOf(Token::Page),
                  inkOf(option, option.state & QStyle::State_MouseOver ? Token::Accent : Token::Outline), corner);
    return box.center();
}

} // namespace

void paintTick(QPainter &painter, QPointF centre, const QColor &colour)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF{{-3.8, 0.2}, {-1.2, 2.8}, {3.8, -2.8}}.translated(centre));
    painter.restore();
}

void paintCheckBox(QPainter &painter, const QStyleOption &option)
{
    const QPointF centre = paintIndicator(painter, option, Metric::step);
    if (option.state & QStyle::State_NoChange)
        paintCard(painter, {centre - QPointF(4, 1), QSizeF(8, 2)}, colourOf(Token::OnFill), {}, 1);
    else if (option.state & QStyle::State_On)
        paintTick(painter, centre, colourOf(Token::OnFill));
}

void paintRadioButton(QPainter &painter, const QStyleOption &option)
{
    const QPointF centre = paintIndicator(painter, option, iconSide / 2.0);
    if (option.state & QStyle::State_On)
        paintCard(painter, {centre - QPointF(3, 3), QSizeF(6, 6)}, colourOf(Token::OnFill), {}, 3);
}

void paintLineEdit(QPainter &painter, const QStyleOptionFrame &option, const QWidget *widget)
{
    const QWidget *owner = widget ? widget->parentWidget() : nullptr;
    if (option.lineWidth > 0)
        paintField(painter, option);
    else if (!qobject_cast<const QComboBox *>(owner) && !qobject_cast<const QAbstractSpinBox *>(owner))
        painter.fillRect(option.rect, option.palette.base());
}

void paintComboBox(QPainter &painter, const QStyleOptionComboBox &option)
{
    if (option.editable) {
        paintField(painter, option);
    } else {
        QStyleOption button;
        button.rect = option.rect;
        button.state = option.state & ~QStyle::State_On;
        button.state.setFlag(QStyle::State_AutoRaise, !option.frame);
        paintButtonPanel(painter, button, nullptr);
    }
    paintChevron(painter, QRectF(comboBoxPart(option, QStyle::SC_ComboBoxArrow)).center(), Qt::DownArrow,
                 inkOf(option, Token::QuietText));
}

void paintSpinBox(QPainter &painter, const QStyleOptionSpinBox &option)
{
    paintField(painter, option);
    if (option.buttonSymbols == QAbstractSpinBox::NoButtons)
        return;
    for (const bool isUp : {true, false}) {
        const QStyle::SubControl part = isUp ? QStyle::SC_SpinBoxUp : QStyle::SC_SpinBoxDown;
        const bool canStep =
            option.stepEnabled.testFlag(isUp ? QAbstractSpinBox::StepUpEnabled : QAbstractSpinBox::StepDownEnabled);
        const Token ink = option.activeSubControls == part ? Token::Accent : Token::QuietText;
        paintChevron(painter, QRectF(spinBoxPart(option, part)).center() + QPointF(0, isUp ? 2 : -2),
                     isUp ? Qt::UpArrow : Qt::DownArrow, inkOf(option, canStep ? ink : Token::DisabledText));
    }
}

QRect comboBoxPart(const QStyleOptionComboBox &option, QStyle::SubControl part)
{
    QRect area = option.rect;
    if (part == QStyle::SC_ComboBoxArrow)
        area.setLeft(area.right() - arrowRoom);
    else if (part == QStyle::SC_ComboBoxEditField)
        area.adjust(option.editable ? padding - 2 : padding, 2, -arrowRoom, -2);
    return QStyle::visualRect(option.direction, option.rect, area);
}

QRect spinBoxPart(const QStyleOptionSpinBox &option, QStyle::SubControl part)
{
    const int buttons = option.buttonSymbols == QAbstractSpinBox::NoButtons ? 0 : arrowRoom;
    const int half = option.rect.height() / 2;
    QRect area = option.rect;
    if (part == QStyle::SC_SpinBoxEditField)
        area.adjust(padding - 2, 2, -std::max(buttons, padding - 2), -2);
    else if (part == QStyle::SC_SpinBoxUp || part == QStyle::SC_SpinBoxDown)
        area = {area.right() + 1 - buttons, area.top() + (part == QStyle::SC_SpinBoxUp ? 0 : half), buttons, half};
    return QStyle::visualRect(option.direction, option.rect, area);
}

} // namespace Podhatch::Parts
