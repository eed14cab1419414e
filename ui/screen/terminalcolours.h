#pragma once

#include <QColor>

namespace Podhatch {

// One of CellStyle's colours as it is drawn.
QColor resolveColour(quint32 colour, const QColor &fallback, bool isDark);
// The ink of faint text: nearer to the paper, as far as it stays readable.
QColor faintColour(const QColor &ink, const QColor &paper);

} // namespace Podhatch
