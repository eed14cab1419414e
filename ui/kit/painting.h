#pragma once

#include "ui/kit/theme.h"

class QAbstractButton;
class QPainter;

// Small shapes that several views draw, so that they are the same everywhere.
namespace Podhatch {

// A word on a tinted, rounded ground.
QSize pillSize(const QFont &font, const QString &text);
void paintPill(QPainter &painter, const QRect &area, const QString &text, Tone tone);

void paintDot(QPainter &painter, QPointF centre, const QColor &colour);
void paintMeter(QPainter &painter, const QRectF &area, double fraction, Tone tone); // A thin bar, filled from the left.
void paintFocusRing(QPainter &painter, const QRect &area);

// The most likely action of a view is its one filled button. A dialog's default button is filled without this.
void makePrimary(QAbstractButton &button, bool isPrimary = true);

} // namespace Podhatch
