#pragma once

#include "ui/kit/theme.h"

class QAbstractButton;
class QAbstractItemView;
class QPainter;

// Small shapes that several views draw, so that they are the same everywhere.
namespace Podhatch {

// A rounded rectangle with a line of one pixel inside its edge. Either colour may be invalid.
void paintCard(QPainter &painter, const QRectF &area, const QColor &ground, const QColor &line = {},
               qreal corner = Metric::corner);

// Text whose digits all have one width, so that the numbers of a column line up. It uses the painter's pen and font.
int numberWidth(const QFont &font, const QString &text);
void paintNumber(QPainter &painter, const QRect &area, const QString &text,
                 Qt::Alignment alignment = Qt::AlignRight | Qt::AlignVCenter);

// A word on a tinted, rounded ground.
QSize pillSize(const QFont &font, const QString &text);
void paintPill(QPainter &painter, const QRect &area, const QString &text, Tone tone);

void paintDot(QPainter &painter, QPointF centre, const QColor &colour);
void paintMeter(QPainter &painter, const QRectF &area, double fraction, Tone tone); // A thin bar, filled from the left.
void paintChevron(QPainter &painter, QPointF centre, Qt::ArrowType direction, const QColor &colour);
void paintFocusRing(QPainter &painter, const QRect &area);

// The most likely action of a view is its one filled button. A dialog's default button is filled without this,
// unless it is told here that it is not primary.
void makePrimary(QAbstractButton &button, bool isPrimary = true);
void makeDestructive(QAbstractButton &button); // Filled in the colour of a fault.
void showChevron(QAbstractButton &button);     // After the words of a tool button that opens a menu.

// For lists side by side: only the one that has the keys shows its selection in colour.
void greySelectionWithoutFocus(QAbstractItemView &view);

} // namespace Podhatch
