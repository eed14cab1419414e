#include "core/terminal/line.h"

#include "core/terminal/characters.h"

#include <algorithm>

namespace Podhatch {

namespace {

constexpr int widestCluster = 16; // Cells. Two people kissing, with skin tones, take 11.

bool joinsPrevious(const Line &line, int column)
{
    using namespace Characters;
    const char32_t code = line.at(column);
    if (!isPictograph(code))
        return code == Line::wideTail;
    const int head = column - (line.at(column - 1) == Line::wideTail ? 2 : 1);
    const char32_t previous = line.at(head);
    if (isFlagLetter(code) || isFlagLetter(previous))
        return isFlagLetter(code) && isFlagLetter(previous);
    return isPictograph(previous) && (line.hasMark(head, joiner) || (isSkinTone(code) && !isSkinTone(previous)));
}

int endOfCluster(const Line &line, int start)
{
    const int limit = start + (Characters::isFlagLetter(line.at(start)) ? 2 : widestCluster);
    int end = start + 1;
    while (joinsPrevious(line, end) && (end < limit || line.at(end) == Line::wideTail))
        ++end;
    return end;
}

void addRun(std::vector<Line::Run> &runs, int end, const CellStyle &style)
{
    if (!runs.empty() && runs.back().style == style)
        runs.back().end = end;
    else
        runs.push_back({end, style});
}

} // namespace

CellStyle Line::styleAt(int column) const
{
    const auto run = std::ranges::upper_bound(runs, column, {}, &Run::end);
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

int Line::textEnd() const
{
    int end = size();
    while (end > 0 && (at(end - 1) == 0 || at(end - 1) == U' '))
        --end;
    return combining.empty() ? end : std::max(end, combining.back().first + 1);
}

bool Line::hasMark(int column, char32_t mark) const
{
    const auto marks = std::equal_range(combining.cbegin(), combining.cend(), std::pair(column, mark),
                                        [](const auto &one, const auto &other) { return one.first < other.first; });
    return std::find(marks.first, marks.second, std::pair(column, mark)) != marks.second;
}

std::pair<int, int> Line::clusterAt(int column, int from) const
{
    // Only from the start of a row of flags can one tell which letters pair up.
    int start = column;
    while (start > from && joinsPrevious(*this, start))
        --start;
    int end = endOfCluster(*this, start);
    while (end <= column)
        start = std::exchange(end, endOfCluster(*this, end));
    return {start, end};
}

Line Line::slice(int from, int to) const
{
    to = std::min(to, size());
    Line part{{codes.begin() + from, codes.begin() + to}, {}, {}, wrapped, scale};
    auto run = std::ranges::upper_bound(runs, from, {}, &Run::end);
    for (int done = from; done < to && run != runs.end(); done = run++->end)
        part.runs.push_back({std::min(run->end, to) - from, run->style});
    auto mark = std::lower_bound(combining.cbegin(), combining.cend(), std::pair(from, U'\0'));
    for (; mark != combining.cend() && mark->first < to; ++mark)
        part.combining.emplace_back(mark->first - from, mark->second);
    return part;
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

void Line::append(const Line &next)
{
    for (const Run &run : next.runs)
        addRun(runs, size() + run.end, run.style);
    for (const auto &[column, mark] : next.combining)
        combining.emplace_back(size() + column, mark);
    codes.insert(codes.end(), next.codes.begin(), next.codes.end());
    wrapped = next.wrapped;
}

void Line::padTo(int columns)
{
    if (columns <= size())
        return;
    codes.resize(size_t(columns));
    addRun(runs, columns, {});
}

} // namespace Podhatch
