#include "core/logs/logorder.h"

#include <QHash>

#include <algorithm>

namespace Podhatch {

std::optional<LogOrder> LogOrder::of(const LogBuffer &lines)
{
    using Key = std::tuple<qint64, quint32, quint32>; // The time and the place of the line that it belongs to; its own.
    std::vector<Key> keys;
    keys.reserve(size_t(lines.end() - lines.first()));
    QHash<int, std::pair<qint64, quint32>> latest;
    qint64 newest = 0;
    for (qint64 number = lines.first(); number < lines.end(); ++number) {
        const LogBuffer::Line line = lines.at(number);
        const auto place = quint32(number - lines.first());
        auto &[time, head] = latest[line.source];
        if (line.standsAlone() || time == 0) {
            time = std::max(time, line.time);
            head = line.isRest ? head : place;
        }
        // A remark on a source without lines has no time, and stays behind what came before it.
        newest = std::max(newest, time);
        keys.emplace_back(time == 0 ? newest : time, head, place);
    }
    if (std::ranges::is_sorted(keys))
        return {};
    std::ranges::sort(keys);

    LogOrder order{LogBuffer(lines.capacity(), lines.first()), lines.first(), QList<quint32>(qsizetype(keys.size()))};
    quint32 next = 0;
    for (const auto &[time, head, place] : keys) {
        order.places[place] = next++;
        order.buffer.appendFrom(lines, lines.first() + place);
    }
    return order;
}

qint64 LogOrder::newNumberOf(qint64 number) const
{
    return number >= first && number - first < places.size() ? first + places[number - first] : number;
}

} // namespace Podhatch
