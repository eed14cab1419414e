#include "core/operations/linediff.h"

#include <QStringList>

#include <algorithm>
#include <vector>

namespace Podhatch {

namespace {

// Myers' method. reach[d][i] is how far along `a` one gets with d differences, i of them removals.
QList<DiffLine> shortestEdit(const QStringList &a, const QStringList &b)
{
    std::vector<std::vector<qsizetype>> reach;
    const auto comesByAdding = [&reach](size_t d, size_t i) {
        return i == 0 || (i < d && reach[d - 1][i - 1] < reach[d - 1][i]);
    };
    const auto rowOf = [](qsizetype x, size_t d, size_t i) { return x - qsizetype(2 * i) + qsizetype(d); };
    QList<DiffLine> lines;
    for (size_t d = 0; d <= 1000; ++d) {
        reach.emplace_back(d + 1);
        for (size_t i = 0; i <= d; ++i) {
            qsizetype x = d == 0 ? 0 : comesByAdding(d, i) ? reach[d - 1][i] : reach[d - 1][i - 1] + 1;
            while (x < a.size() && rowOf(x, d, i) < b.size() && a[x] == b[rowOf(x, d, i)])
                ++x;
            reach[d][i] = x;
            if (x != a.size() || rowOf(x, d, i) != b.size())
                continue;
            for (;; --d) {
                const bool adds = d > 0 && comesByAdding(d, i);
                for (const qsizetype start = d == 0 ? 0 : adds ? reach[d - 1][i] : reach[d - 1][i - 1] + 1; x > start;)
                    lines.prepend({DiffLine::Kind::Same, a[--x]});
                if (d == 0)
                    return lines;
                lines.prepend(adds ? DiffLine{DiffLine::Kind::Added, b[rowOf(x, d, i) - 1]}
                                   : DiffLine{DiffLine::Kind::Removed, a[--x]});
                i -= adds ? 0 : 1;
            }
        }
    }
    const qsizetype head = std::ranges::mismatch(a, b).in1 - a.begin();
    const qsizetype tail = std::mismatch(a.rbegin(), a.rend() - head, b.rbegin(), b.rend() - head).first - a.rbegin();
    for (const auto &[kind, part] : {std::pair(DiffLine::Kind::Same, a.first(head)),
                                     std::pair(DiffLine::Kind::Removed, a.sliced(head, a.size() - head - tail)),
                                     std::pair(DiffLine::Kind::Added, b.sliced(head, b.size() - head - tail)),
                                     std::pair(DiffLine::Kind::Same, a.last(tail))}) {
        for (const QString &text : part)
            lines.append({kind, text});
    }
    return lines;
}

QStringList linesOf(const QString &text)
{
    return text.isEmpty() ? QStringList() : text.chopped(text.endsWith(u'\n') ? 1 : 0).split(u'\n');
}

} // namespace

QList<DiffLine> diffLines(const QString &before, const QString &after)
{
    constexpr qsizetype context = 3;
    const QList<DiffLine> all = shortestEdit(linesOf(before), linesOf(after));
    QList<DiffLine> shown;
    qsizetype last = -1;
    for (qsizetype at = 0; at < all.size(); ++at) {
        if (std::all_of(all.begin() + std::max<qsizetype>(at - context, 0),
                        all.begin() + std::min(at + context + 1, all.size()),
                        [](const DiffLine &line) { return line.kind == DiffLine::Kind::Same; }))
            continue;
        if (std::exchange(last, at) != at - 1 && !shown.isEmpty())
            shown.append({DiffLine::Kind::Gap, {}});
        shown.append(all[at]);
    }
    return shown;
}

} // namespace Podhatch
