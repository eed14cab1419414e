#include "ui/screen/boxdrawing.h"

#include <QPainter>

#include <array>

namespace Podhatch {

namespace {

// From U+2500 on: the arms to the left, right, top and bottom, where 1 is light, 2 heavy and 3 double.
// Dashes and diagonals are left to the font, and rounded corners are drawn square.
constexpr std::string_view boxArms = "1100 2200 0011 0022 ---- ---- ---- ---- ---- ---- ---- ---- 0101 0201 0102 0202 "
                                     "1001 2001 1002 2002 0110 0210 0120 0220 1010 2010 1020 2020 0111 0211 0121 0112 "
                                     "0122 0221 0212 0222 1011 2011 1021 1012 1022 2021 2012 2022 1101 2101 1201 2201 "
                                     "1102 2102 1202 2202 1110 2110 1210 2210 1120 2120 1220 2220 1111 2111 1211 2211 "
                                     "1121 1112 1122 2121 1221 2112 1212 2221 2212 2122 1222 2222 ---- ---- ---- ---- "
                                     "3300 0033 0301 0103 0303 3001 1003 3003 0310 0130 0330 3010 1030 3030 0311 0133 "
                                     "0333 3011 1033 3033 3301 1103 3303 3310 1130 3330 3311 1133 3333 0101 1001 1010 "
                                     "0110 ---- ---- ---- 1000 0010 0100 0001 2000 0020 0200 0002 1200 0012 2100 0021 ";

QRegion linesOf(const QRect &cell, std::string_view arms)
{
    const int light = std::max(cell.width() / 8, 1);
    const QPoint middle = cell.topLeft() + QPoint((cell.width() - light) / 2, (cell.height() - light) / 2);
    // From the cell's edge to the far side of the middle.
    const auto arm = [&](size_t side, int extra) {
        QRect line = QRect(middle, QSize(light, light)).adjusted(-extra, -extra, extra, extra);
        const std::array edges{&QRect::setLeft, &QRect::setRight, &QRect::setTop, &QRect::setBottom};
        (line.*edges.at(side))(std::array{cell.left(), cell.right(), cell.top(), cell.bottom()}.at(side));
        return line;
    };
    QRegion solid;
    QRegion doubled;
    QRegion gaps;
    for (size_t side = 0; side < 4; ++side) {
        if (arms[side] == '3') {
            doubled += arm(side, light);
            gaps += arm(side, 0);
        } else if (arms[side] != '0') {
            solid += arm(side, arms[side] == '2' ? (light + 1) / 2 : 0);
        }
    }
    return solid + (doubled - gaps);
}

// U+2580 to U+259F, but for the shades.
QRegion blocksOf(const QRect &cell, int index)
{
    const auto eighths = [&cell](int left, int top, int right, int bottom) {
        const auto at = [&cell](int x, int y) {
            return cell.topLeft() + QPoint(cell.width() * x / 8, cell.height() * y / 8);
        };
        return QRect(at(left, top), at(right, bottom) - QPoint(1, 1));
    };
    if (index == 0 || index == 0x14)
        return eighths(0, 0, 8, index == 0 ? 4 : 1);
    if (index <= 8)
        return eighths(0, 8 - index, 8, 8);
    if (index <= 0xf)
        return eighths(0, 0, 16 - index, 8);
    if (index <= 0x15)
        return eighths(index == 0x10 ? 4 : 7, 0, 8, 8);
    // A bit for each quarter, in reading order.
    const unsigned quarters = std::array{4U, 8U, 1U, 13U, 9U, 7U, 11U, 2U, 6U, 14U}.at(size_t(index - 0x16));
    QRegion region;
    for (int quarter = 0; quarter < 4; ++quarter) {
        if (quarters & (1U << quarter))
            region += eighths(quarter % 2 * 4, quarter / 2 * 4, quarter % 2 * 4 + 4, quarter / 2 * 4 + 4);
    }
    return region;
}

} // namespace

bool drawBoxCharacter(QPainter &painter, const QRect &cell, char32_t code, const QColor &colour)
{
    if (code < 0x2500 || code > 0x259f || (code < 0x2580 && boxArms[(code - 0x2500) * 5] == '-'))
        return false;
    if (code >= 0x2591 && code <= 0x2593) {
        painter.fillRect(cell, QColor(colour.red(), colour.green(), colour.blue(), int(code - 0x2590) * 64));
        return true;
    }
    for (const QRect &part :
         code < 0x2580 ? linesOf(cell, boxArms.substr((code - 0x2500) * 5, 4)) : blocksOf(cell, int(code - 0x2580)))
        painter.fillRect(part, colour);
    return true;
}

} // namespace Podhatch
