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
    constexpr std::array<std::pair<QRgb, QRgb>, size_t(Token::Pressed) + 1> colours{{
        {0xff15181e, 0xffffffff}, // Page
        {0xff101318, 0xfff4f6f9}, // Sidebar
        {0xff1b1f27, 0xfff9fafc}, // Panel
        {0xff2a303b, 0xffe1e5ec}, // Line
        {0xffe4e8ef, 0xff1a2029}, // Text
        {0xff98a2b3, 0xff5b6678}, // QuietText
        {0xff6ea8fe, 0xff1d63d8}, // Accent
        {0xff1f2e47, 0xffe5eefc}, // Selection
        {0xff4cc38a, 0xff17794a}, // Well
        {0xfff0b649, 0xff8f5f00}, // Warning
        {0xffff7b72, 0xffc62f2a}, // Fault
        {0xff343b48, 0xffd5dae3}, // Edge
        {0xff6e7889, 0xff808998}, // Outline
        {0xff5d6675, 0xffa0a8b5}, // DisabledText
        {0xff0e1116, 0xffffffff}, // OnFill
        {0xff294a7d, 0xffbfd7fb}, // TextSelection
        {0xff0e1116, 0xffffffff}, // Screen
        {0xfff3dd7a, 0xfff3dd7a}, // Match
        {0xffffa23a, 0xffffa23a}, // CurrentMatch
        {0xff1a2029, 0xff1a2029}, // OnMatch
        {0x4d6ea8fe, 0x471d63d8}, // ScreenSelection
        {0x10c8d7f0, 0x0c1a3055}, // Hover
        {0x1fc8d7f0, 0x181a3055}, // Pressed
    }};
    const auto [inDark, inLight] = colours.at(size_t(token));
    return QColor::fromRgba(dark ? inDark : inLight);
}

QColor colourOf(Swatch swatch)
{
    constexpr std::array<QRgb, 7> colours{0xd9403a, 0xe5801f, 0xd4b012, 0x2f9e55, 0x1a9fa8, 0x3577e0, 0x9656d1};
    return {colours.at(size_t(swatch))};
}

QColor terminalColour(int index, bool dark)
{
    // Red, green, yellow and blue are the window's own.
    if (index >= 1 && index <= 4)
        return colourOf(std::array{Token::Fault, Token::Well, Token::Warning, Token::Accent}.at(size_t(index - 1)),
                        dark);
    if (index == 0)
        return dark ? colourOf(Token::Line, true) : colourOf(Token::Text, false);
    // From magenta to bright white. On a light screen, programs use the two whites as grounds.
    constexpr std::array<QRgb, 11> onDark{0xc792ea, 0x4fc4d1, 0xc5cbd6, 0x7f8999, 0xffa198, 0x7ddfae,
                                          0xf7d07e, 0x9cc4ff, 0xddb6f7, 0x83dde6, 0xffffff};
    constexpr std::array<QRgb, 11> onLight{0x8e3bb8, 0x0e7480, 0xb4bac3, 0x626a76, 0xd63a34, 0x1c8552,
                                           0x9e6a00, 0x2c70e0, 0x9f4bcb, 0x10818e, 0xeceef1};
    if (index < 16)
        return {(dark ? onDark : onLight).at(size_t(index - 5))};
    if (index >= 232) {
        const int grey = 8 + (index - 232) * 10;
        return {grey, grey, grey};
    }
    const auto level = [](int step) { return step == 0 ? 0 : 55 + step * 40; };
    return {level((index - 16) / 36), level((index - 16) / 6 % 6), level((index - 16) % 6)};
}

// Hues a golden angle apart stay distinct however many there are.
QColor seriesColour(int index)
{
    return QColor::fromHsl((210 + index % 360 * 137) % 360, 170, isDark() ? 180 : 68);
}

} // namespace Podhatch
