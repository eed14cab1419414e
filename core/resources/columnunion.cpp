#include "core/resources/columnunion.h"

#include <QHash>

#include <algorithm>

namespace Podhatch {

QList<int> placeColumns(const QList<TableColumn> &columns, QList<TableColumn> &all)
{
    const auto keyOf = [](const TableColumn &column) { return std::pair(column.name.toLower(), column.addedId); };
    // A definition may give two columns one name. The hash gives out the value that went in last.
    QMultiHash<std::pair<QString, QString>, int> free;
    for (int place = int(all.size()) - 1; place >= 0; --place)
        free.insert(keyOf(all.at(place)), place);
    QList<int> places;
    for (const TableColumn &column : columns) {
        if (free.contains(keyOf(column))) {
            places.append(free.take(keyOf(column)));
        } else {
            places.append(int(all.size()));
            all.append(column);
        }
    }
    return places;
}

QStringList placeCells(const QStringList &cells, const QList<int> &places)
{
    QStringList placed(places.isEmpty() ? 0 : *std::ranges::max_element(places) + 1);
    for (qsizetype cell = 0; cell < std::min(cells.size(), places.size()); ++cell)
        placed[places.at(cell)] = cells.at(cell);
    return placed;
}

} // namespace Podhatch
