#include "core/operations/linediff.h"

#include <QStringList>

#include <algorithm>
#include <optional>
#include <vector>

namespace Podhatch {

namespace {

constexpr qsizetype mostDifferences = 1000;

// Myers' search for the fewest lines to remove and add. dtl does the same, but cannot be told to give up: two
// unrelated texts of 2,000 lines cost it 48 MB, and two of 30,000 lines cost it seconds.
class EditSearch
{
public:
    EditSearch(const QStringList &before, const QStringList &after)
        : m_before(before)
        , m_after(after)
    {
    }

    std::optional<QList<DiffLine>> run()
    {
        for (qsizetype differences = 0; differences <= mostDifferences; ++differences) {
            m_reach.emplace_back();
            for (qsizetype removals = 0; removals <= differences; ++removals) {
                const Path path{differences, removals};
                qsizetype row = rowAfterLastDifference(path);
                while (row < m_before.size() && path.newRow(row) < m_after.size()
                       && m_before[row] == m_after[path.newRow(row)])
                    ++row;
                m_reach.back().push_back(row);
                if (row == m_before.size() && path.newRow(row) == m_after.size())
                    return linesAlong(path);
            }
        }
        return {};
    }

private:
    // The way through both texts that gets furthest with so many differences.
    struct Path
    {
        qsizetype newRow(qsizetype oldRow) const { return oldRow - removals + (differences - removals); }
        Path withoutAddition() const { return {differences - 1, removals}; }
        Path withoutRemoval() const { return {differences - 1, removals - 1}; }

        qsizetype differences;
        qsizetype removals;
    };

    qsizetype reach(Path path) const { return m_reach[size_t(path.differences)][size_t(path.removals)]; }

    bool endsInAddition(Path path) const
    {
        if (path.removals == 0)
            return true;
        return path.removals < path.differences && reach(path.withoutRemoval()) < reach(path.withoutAddition());
    }

    qsizetype rowAfterLastDifference(Path path) const
    {
        if (path.differences == 0)
            return 0;
        return endsInAddition(path) ? reach(path.withoutAddition()) : reach(path.withoutRemoval()) + 1;
    }

    QList<DiffLine> linesAlong(Path path) const
    {
        QList<DiffLine> lines;
        while (true) {
            const qsizetype start = rowAfterLastDifference(path);
            for (qsizetype row = reach(path); row > start; --row)
                lines.prepend({DiffLine::Kind::Same, m_before[row - 1]});
            if (path.differences == 0)
                return lines;
            if (endsInAddition(path)) {
                lines.prepend({DiffLine::Kind::Added, m_after[path.newRow(start) - 1]});
                path = path.withoutAddition();
            } else {
                lines.prepend({DiffLine::Kind::Removed, m_before[start - 1]});
                path = path.withoutRemoval();
            }
        }
    }

    const QStringList &m_before;
    const QStringList &m_after;
    std::vector<std::vector<qsizetype>> m_reach; // The row of the old text at which each path ends.
};

// Everything from the first difference to the last.
QList<DiffLine> wholeReplacement(const QStringList &a, const QStringList &b)
{
    const qsizetype head = std::ranges::mismatch(a, b).in1 - a.begin();
    const qsizetype tail = std::mismatch(a.rbegin(), a.rend() - head, b.rbegin(), b.rend() - head).first - a.rbegin();
    QList<DiffLine> lines;
    for (const auto &[kind, part] : {std::pair(DiffLine::Kind::Same, a.first(head)),
                                     std::pair(DiffLine::Kind::Removed, a.sliced(head, a.size() - head - tail)),
                                     std::pair(DiffLine::Kind::Added, b.sliced(head, b.size() - head - tail)),
                                     std::pair(DiffLine::Kind::Same, a.last(tail))}) {
        for (const QString &text : part)
            lines.append({kind, text});
    }
    return lines;
}

QList<DiffLine> shortestEdit(const QStringList &before, const QStringList &after)
{
    const std::optional<QList<DiffLine>> lines = EditSearch(before, after).run();
    return lines ? *lines : wholeReplacement(before, after);
}

QStringList linesOf(const QString &text)
{
    if (text.isEmpty())
        return {};
    return text.chopped(text.endsWith(u'\n') ? 1 : 0).split(u'\n');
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
