#include "ui/kit/navigationlook.h"

#include "ui/kit/painting.h"

#include <QAbstractItemView>
#include <QPainter>

namespace Podhatch {

void styleAsNavigation(QAbstractItemView &view)
{
    view.setFrameShape(QFrame::NoFrame);
    view.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view.setBackgroundRole(QPalette::Window);
    view.viewport()->setAutoFillBackground(false);
    view.viewport()->setAttribute(Qt::WA_Hover);
}

QFont smallerFont(const QFont &font, QFont::Weight weight)
{
    QFont smaller = font;
    if (font.pointSizeF() > 0)
        smaller.setPointSizeF(font.pointSizeF() * 0.9);
    else
        smaller.setPixelSize(font.pixelSize() - 1);
    smaller.setWeight(weight);
    return smaller;
}

void paintNavigationRow(QPainter &painter, const QStyleOptionViewItem &option, bool isOnShow)
{
    const QRect area = option.rect.adjusted(2 * Metric::step, 0, -2 * Metric::step, -1);
    if (isOnShow)
        paintCard(painter, area, colourOf(Token::Selection));
    else if (option.state & QStyle::State_MouseOver)
        paintCard(painter, area, blend(colourOf(Token::Sidebar), colourOf(Token::Text), 0.05));
    // After a click, the filled row says by itself where the keyboard is.
    const bool cameByKey = option.widget && option.widget->window()->testAttribute(Qt::WA_KeyboardFocusChange);
    if ((option.state & QStyle::State_HasFocus) && (cameByKey || !isOnShow))
        paintFocusRing(painter, area);
}

void paintConnectionMark(QPainter &painter, QPointF centre, Tone tone)
{
    if (tone == Tone::Good) {
        paintDot(painter, centre, colourOf(Token::Well));
        return;
    }
    const QRectF area(centre - QPointF(3.4, 3.4), QSizeF(6.8, 6.8));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colourOf(tone), tone == Tone::Bad ? 2 : 1.3, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(Qt::NoBrush);
    if (tone == Tone::Bad) {
        painter.drawLine(area.topLeft(), area.bottomRight());
        painter.drawLine(area.topRight(), area.bottomLeft());
    } else {
        painter.drawEllipse(area);
    }
    if (tone == Tone::Warning) {
        painter.setBrush(colourOf(tone));
        painter.drawChord(area, 90 * 16, 180 * 16);
    }
    painter.restore();
}

} // namespace Podhatch
