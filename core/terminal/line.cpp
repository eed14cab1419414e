#include "core/terminal/line.h"

namespace Podhatch {

CellStyle Line::styleAt(int column) const
{
    const auto run = std::find_if(runs.cbegin(), runs.cend(), [column](const Run &each) { return column < each.end; });
    return run == runs.cend() ? CellStyle() : run->style;
}

QString Line::text(int from, int to) const
{
    std::u32string text;
    auto mark = std::lower_bound(combining.cbegin(), combining.cend(), std::pair(from, U'\0'));
    for (int column = from; column < std::min(to, size()); ++column) {
        if (const char32_t code = at(column); code != wideTail)
            text += code == 0 ? U' ' : code;
        for (; mark != combining.cend() && mark->first == column; ++mark)
            text += mark->second;
    }
    return QString::fromStdU32String(text);
}

void Line::setAscii(QByteArrayView text, const CellStyle &style)
{
    codes.assign(text.begin(), text.end());
    runs.clear();
    if (!text.isEmpty())
        runs.push_back({size(), style});
    combining.clear();
    wrapped = false;
    scale = Scale::Single;
}

} // namespace Podhatch
