#include "ui/kit/tokens.h"

#include "ui/kit/theme.h"

#include <array>

namespace Podhatch {

QColor colourOf(Token token)
{
    return colourOf(token, isDark());
}

QColor colourOf(Token token, bool dark)
{
    // Dark, then light, in the order of Token.
    constexpr std::array<std::pair<QRgb, QRgb>, 11> colours{{
        {0x15181e, 0xffffff}, // Page
        {0x101318, 0xf4f6f9}, // Sidebar
        {0x1b1f27, 0xf9fafc}, // Panel
        {0x2a303b, 0xe1e5ec}, // Line
        {0xe4e8ef, 0x1a2029}, // Text
        {0x98a2b3, 0x5b6678}, // QuietText
        {0x6ea8fe, 0x1d63d8}, // Accent
        {0x1f2e47, 0xe5eefc}, // Selection
        {0x4cc38a, 0x17794a}, // Well
        {0xf0b649, 0x946200}, // Warning
        {0xff7b72, 0xc62f2a}, // Fault
    }};
    const auto [inDark, inLight] = colours.at(size_t(token));
    return {dark ? inDark : inLight};
}

} // namespace Podhatch
