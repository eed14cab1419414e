#include "ui/features/clusters/captionedchooser.h"

#include "ui/kit/tokens.h"

#include <QLineEdit>
#include <QStylePainter>
#include <QWheelEvent>

namespace Podhatch {

CaptionedChooser::CaptionedChooser(QString caption, QWidget *parent)
    : QComboBox(parent)
    , m_caption(std::move(caption))
{
    setMaxVisibleItems(24);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

QSize CaptionedChooser::sizeHint() const
{
    return sizeAround(captionWidth() + m_valueWidth);
}

QSize CaptionedChooser::minimumSizeHint() const
{
    // A field that is typed into gives up its caption first, so that "Proxy" is not lost along with it.
    const int least = std::min(m_valueWidth, fontMetrics().averageCharWidth() * 11);
    return sizeAround(least + (isEditable() ? 0 : captionWidth()));
}

QSize CaptionedChooser::sizeAround(int contentWidth) const
{
    QStyleOptionComboBox option;
    initStyleOption(&option);
    option.rect = {0, 0, 200, Metric::control};
    const QRect field = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    return {contentWidth + option.rect.width() - field.width(), Metric::control};
}

int CaptionedChooser::captionWidth() const
{
    return fontMetrics().horizontalAdvance(m_caption) + 2 * Metric::step;
}

bool CaptionedChooser::showsCaption() const
{
    return width() >= sizeHint().width() || (!isEditable() && width() >= minimumSizeHint().width());
}

int CaptionedChooser::valueWidth() const
{
    const int letter = fontMetrics().averageCharWidth();
    return std::clamp(fontMetrics().horizontalAdvance(currentText().left(40)), letter * 5, letter * 18)
         + (isEditable() ? 2 : 1) * Metric::step;
}

void CaptionedChooser::fit()
{
    if (const int wanted = valueWidth(); std::exchange(m_valueWidth, wanted) != wanted)
        updateGeometry();
    if (lineEdit())
        lineEdit()->setTextMargins(showsCaption() ? captionWidth() : 0, 0, 0, 0);
    update();
}

void CaptionedChooser::resizeEvent(QResizeEvent *event)
{
    QComboBox::resizeEvent(event);
    if (lineEdit())
        lineEdit()->setTextMargins(showsCaption() ? captionWidth() : 0, 0, 0, 0);
}

void CaptionedChooser::paintEvent(QPaintEvent *)
{
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    QRect field = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    field.setLeft(field.left() + 2);
    if (showsCaption()) {
        painter.setPen(colourOf(Token::QuietText));
        painter.drawText(field, Qt::AlignVCenter, m_caption);
        field.setLeft(field.left() + captionWidth());
    }
    if (isEditable())
        return;
    painter.setPen(colourOf(Token::Text));
    painter.drawText(field, Qt::AlignVCenter, fontMetrics().elidedText(currentText(), Qt::ElideRight, field.width()));
}

// Scrolling that strays from the table must not change the route or the namespace.
void CaptionedChooser::wheelEvent(QWheelEvent *event)
{
    event->ignore();
}

} // namespace Podhatch
