#include "ui/screen/terminalcolours.h"

#include "core/terminal/line.h"
#include "ui/kit/theme.h"
#include "ui/kit/tokens.h"

#include <cmath>

namespace Podhatch {

namespace {

// https://www.w3.org/TR/WCAG22/#dfn-contrast-ratio
double contrastBetween(const QColor &one, const QColor &other)
{
    const auto linear = [](double part) {
        return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
    };
    const auto light = [&linear](const QColor &colour) {
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF())
             + 0.05;
    };
    const double ratio = light(one) / light(other);
    return std::max(ratio, 1 / ratio);
}

} // namespace

QColor resolveColour(quint32 colour, const QColor &fallback, bool isDark)
{
    if (colour == CellStyle::defaultColour)
        return fallback;
    return colour & CellStyle::indexed ? terminalColour(int(colour & 0xff), isDark) : QColor(QRgb(colour & 0xffffff));
}

QColor faintColour(const QColor &ink, const QColor &paper)
{
    constexpr double leastContrast = 3;
    for (const float share : {0.38F, 0.3F, 0.2F, 0.1F}) {
        if (const QColor faint = blend(ink, paper, share); contrastBetween(faint, paper) >= leastContrast)
            return faint;
    }
    return ink;
}

} // namespace Podhatch
