#include "core/logs/logsieve.h"

#include "core/threads/threads.h"

#include <QDeadlineTimer>

#include <algorithm>

namespace Podhatch {

void LogSieve::Changes::applyTo(QList<qint64> &passed) const
{
    if (!removed.isEmpty()) {
        const auto isRemoved = [this](qint64 number) { return std::ranges::binary_search(removed, number); };
        const auto gone = std::remove_if(std::ranges::lower_bound(passed, removed.first()), passed.end(), isRemoved);
        passed.resize(gone - passed.begin());
    }
    if (added.isEmpty())
        return;
    const qsizetype start = std::ranges::lower_bound(std::as_const(passed), added.first()) - passed.cbegin();
    passed += added;
    std::inplace_merge(passed.begin() + start, passed.end() - added.size(), passed.end());
}

LogSieve::Changes LogSieve::sift(const LogBuffer &buffer, qint64 from, const LogFilter &filter,
                                 const QStringList &labels, const QStringList &clusters, const Worker &worker)
{
    Changes changes;
    const auto settle = [&changes, &filter](Group &group) {
        const size_t due = filter.passes(group.met) ? group.numbers.size() : 0;
        for (size_t index = std::min(due, group.shown); index < std::max(due, group.shown); ++index)
            (due > 0 ? changes.added : changes.removed).append(group.numbers[index]);
        group.shown = due;
    };
    LogProbe probe;
    const QDeadlineTimer turn(std::chrono::milliseconds(80));
    for (changes.end = from; changes.end < buffer.end() && !worker.isCancelled();) {
        if ((changes.end - from) % 256 == 255 && turn.hasExpired())
            break;
        const qint64 number = changes.end++;
        const LogBuffer::Line line = buffer.at(number);
        Group &group = m_groups[line.source];
        if (!line.isRest && !line.mark.isTrace) {
            settle(group);
            group.numbers.clear();
            group.shown = 0;
            group.met = 0;
        }
        group.numbers.push_back(number);
        if (line.isRest)
            continue;
        probe.reset(line.goesOn ? buffer.wholeAt(number) : line, labels.value(line.source),
                    clusters.value(line.source));
        group.met |= filter.termsMetBy(probe);
    }
    for (Group &group : m_groups) {
        settle(group);
        // A trace without end must not outgrow the buffer.
        const auto kept = std::ranges::lower_bound(group.numbers, buffer.first());
        group.numbers.erase(group.numbers.begin(), kept);
        group.shown = std::min(group.shown, group.numbers.size());
    }
    if (!std::ranges::is_sorted(changes.added))
        std::ranges::sort(changes.added);
    std::ranges::sort(changes.removed);
    return changes;
}

} // namespace Podhatch
