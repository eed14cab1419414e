#include "ui/screen/terminalcolours.h"

#include "core/terminal/line.h"

#include <array>

namespace Podhatch {

namespace {

// xterm's 256 colours, with the first sixteen chosen to be readable on the background.
QColor indexedColour(int index, bool isDark)
{
    constexpr std::array<QRgb, 16> onDark{0x2b2f36, 0xe5645c, 0x5cbf75, 0xdcb04a, 0x5b96f0, 0xbf7ae0,
                                          0x45b8c4, 0xc5cad1, 0x7a828e, 0xff8a80, 0x80dd96, 0xf3cf72,
                                          0x86b5ff, 0xd9a0f5, 0x72d7e1, 0xffffff};
    constexpr std::array<QRgb, 16> onLight{0x1c2026, 0xc42b27, 0x1a7f3c, 0x8f6400, 0x1d5bbf, 0x8e3bb8,
                                           0x0f7d8a, 0xb4bac3, 0x626a76, 0xe0463f, 0x249a4c, 0xb07d00,
                                           0x3577e0, 0xa957d4, 0x1797a6, 0xeceef1};
    if (index < 16)
        return {(isDark ? onDark : onLight).at(size_t(index))};
    if (index >= 232) {
        const int grey = 8 + (index - 232) * 10;
        return {grey, grey, grey};
    }
    const auto level = [](int step) { return step == 0 ? 0 : 55 + step * 40; };
    return {level((index - 16) / 36), level((index - 16) / 6 % 6), level((index - 16) % 6)};
}

} // namespace

QColor resolveColour(quint32 colour, const QColor &fallback, bool isDark)
{
    if (colour == CellStyle::defaultColour)
        return fallback;
    return colour & CellStyle::indexed ? indexedColour(int(colour & 0xff), isDark) : QColor(QRgb(colour & 0xffffff));
}

} // namespace Podhatch
