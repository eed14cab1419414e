#pragma once

#include <QChar>

// What the terminal needs to know of Unicode. Widths are those of wcwidth(), by which programs place the cursor.
namespace Podhatch::Characters {

constexpr char32_t joiner = 0x200d;
constexpr char32_t asText = 0xfe0e;
constexpr char32_t asEmoji = 0xfe0f;
constexpr char32_t keycap = 0x20e3;

constexpr bool isSkinTone(char32_t code)
{
    return code >= 0x1f3fb && code <= 0x1f3ff;
}

constexpr bool isFlagLetter(char32_t code)
{
    return code >= 0x1f1e6 && code <= 0x1f1ff;
}

// The blocks that emoji come from. They hold other symbols too.
constexpr bool isPictograph(char32_t code)
{
    return (code >= 0x2190 && code < 0x2c00) || (code >= 0x1f000 && code < 0x1fb00);
}

// The wide emoji that libvterm's tables may be too old for.
constexpr bool isRecentEmoji(char32_t code)
{
    return (code >= 0x1f6d5 && code <= 0x1f6df) || (code >= 0x1f6f7 && code <= 0x1f6fc)
        || (code >= 0x1f7e0 && code <= 0x1f7f0) || (code >= 0x1fa70 && code <= 0x1faff)
        || (code >= 0x1f90c && code <= 0x1f9ff && code != 0x1f93b && code != 0x1f946);
}

// It has no width, and belongs to the character before it.
inline bool isMark(char32_t code)
{
    const QChar::Category category = QChar::category(code);
    const bool isHangulEnding = code >= 0x1160 && code <= 0x11ff;
    return category == QChar::Mark_NonSpacing || category == QChar::Mark_Enclosing || isHangulEnding
        || (category == QChar::Other_Format && code != QChar::SoftHyphen);
}

} // namespace Podhatch::Characters
