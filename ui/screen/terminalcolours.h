#pragma once

#include <QColor>

namespace Podhatch {

// One of CellStyle's colours as it is drawn.
QColor resolveColour(quint32 colour, const QColor &fallback, bool isDark);

} // namespace Podhatch
