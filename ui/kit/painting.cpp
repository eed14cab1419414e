#include "ui/kit/painting.h"

#include <QAbstractButton>
#include <QPainter>

namespace Podhatch {

namespace {

void fillRounded(QPainter &painter, const QRectF &area, const QColor &colour)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(area, area.height() / 2, area.height() / 2);
    painter.restore();
}

} // namespace

QSize pillSize(const QFont &font, const QString &text)
{
    const QFontMetrics metrics(font);
    return {metrics.horizontalAdvance(text) + 4 * Metric::step, metrics.height() + Metric::step / 2};
}

void paintPill(QPainter &painter, const QRect &area, const QString &text, Tone tone)
{
    fillRounded(painter, area, blend(colourOf(Token::Page), colourOf(tone), 0.12));
    painter.save();
    painter.setPen(colourOf(tone));
    painter.drawText(area, Qt::AlignCenter,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, area.width() - 2 * Metric::step));
    painter.restore();
}

void paintDot(QPainter &painter, QPointF centre, const QColor &colour)
{
    fillRounded(painter, {centre - QPointF(4, 4), QSizeF(8, 8)}, colour);
}

void paintMeter(QPainter &painter, const QRectF &area, double fraction, Tone tone)
{
    QRectF bar(area.left(), area.center().y() - 2, area.width(), 4);
    fillRounded(painter, bar, colourOf(Token::Line));
    bar.setWidth(bar.width() * std::clamp(fraction, 0.0, 1.0));
    fillRounded(painter, bar, colourOf(tone));
}

void paintFocusRing(QPainter &painter, const QRect &area)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colourOf(Token::Accent), 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(QRectF(area).adjusted(1, 1, -1, -1), Metric::corner, Metric::corner);
    painter.restore();
}

void makePrimary(QAbstractButton &button, bool isPrimary)
{
    button.setProperty("primary", isPrimary);
    button.update();
}

} // namespace Podhatch
