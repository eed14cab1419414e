#include "ui/screen/terminalcolours.h"

#include "core/terminal/line.h"
#include "ui/kit/tokens.h"

namespace Podhatch {

QColor resolveColour(quint32 colour, const QColor &fallback, bool isDark)
{
    if (colour == CellStyle::defaultColour)
        return fallback;
    return colour & CellStyle::indexed ? terminalColour(int(colour & 0xff), isDark) : QColor(QRgb(colour & 0xffffff));
}

} // namespace Podhatch
