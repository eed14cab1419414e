#pragma once

#include "core/config/contextmarks.h"
#include "ui/kit/tokens.h"

namespace Podhatch {

// Production is red unless it has a colour. Any other context without one gives an invalid colour.
inline QColor colourOf(const ContextMarks &marks)
{
    return marks.colour.isEmpty() && marks.isProduction ? colourOf(Swatch::Red) : QColor(marks.colour);
}

} // namespace Podhatch
