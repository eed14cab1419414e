#pragma once

#include "ui/kit/theme.h"

class QAbstractItemView;
class QPainter;
class QStyleOptionViewItem;

// What the rail of clusters, the list of kinds and the drawn route have in common.
namespace Podhatch {

constexpr int navigationInset = 4 * Metric::step; // From the column's edge to a row's icon.

void styleAsNavigation(QAbstractItemView &view);
QFont smallerFont(const QFont &font, QFont::Weight weight = QFont::Normal);
// The ground of a row: rounded, filled if it is the one on show, and ringed if the keyboard is on it.
void paintNavigationRow(QPainter &painter, const QStyleOptionViewItem &option, bool isOnShow);

// How a connection stands, by shape as well as by colour: a dot if it is good, half a dot for a warning, a cross if it
// is bad, and a ring if nothing is known.
void paintConnectionMark(QPainter &painter, QPointF centre, Tone tone);

} // namespace Podhatch
