#include "core/resources/resourcemodel.h"
#include "core/resources/rowfigures.h"

#include <algorithm>

using namespace Qt::StringLiterals;

// How a ResourceModel keeps its rows in order.
namespace Podhatch {

namespace {

// It compares only to find each addition's place, and not for every item as std::merge does.
template<typename T, typename Less>
void mergeInto(std::vector<T> &sorted, std::vector<T> &additions, Less less)
{
    if (!std::is_sorted(additions.begin(), additions.end(), less))
        std::sort(additions.begin(), additions.end(), less);
    sorted.resize(sorted.size() + additions.size());
    auto free = sorted.end();
    auto end = free - std::ssize(additions);
    for (auto addition = additions.rbegin(); addition != additions.rend(); ++addition) {
        const auto place = std::upper_bound(sorted.begin(), end, *addition, less);
        free = std::move_backward(place, end, free);
        *--free = *addition;
        end = place;
    }
}

} // namespace

void ResourceModel::sort(int column, Qt::SortOrder order)
{
    settle();
    m_sortColumn = column;
    m_sortOrder = order;
    for (Entry &entry : m_entries)
        setSortKey(entry);

    // The order of comesBefore(), but with each distinct text ranked once, and names by their standing order.
    QHash<QString, int> ranks;
    for (const Entry &entry : m_entries)
        ranks.insert(entry.text, 0);
    QStringList texts = ranks.keys();
    texts.sort();
    for (int rank = 0; rank < texts.size(); ++rank)
        ranks[texts[rank]] = rank;
    std::vector<std::tuple<std::optional<double>, int, size_t>> keys;
    keys.reserve(m_byName.size());
    for (const Entry *entry : m_byName)
        keys.emplace_back(entry->number, ranks.value(entry->text), keys.size());
    std::ranges::sort(keys);
    std::ranges::transform(keys, m_sorted.begin(), [this](const auto &key) { return m_byName[std::get<2>(key)]; });
    if (order == Qt::DescendingOrder)
        std::ranges::reverse(m_sorted);
    publish();
}

void ResourceModel::setSortKey(Entry &entry) const
{
    static const Column none;
    const Column &column = m_sortColumn >= 0 && m_sortColumn < m_columns.size() ? m_columns.at(m_sortColumn) : none;
    if (column.isFigure()) {
        entry.number = entry.row.uid.isEmpty() ? std::nullopt : m_figures->value(column.figure, entry.part, entry.row);
        entry.text.clear();
        return;
    }
    if (column.isCluster())
        entry.text = m_parts.at(entry.part).name;
    else if (column.isNamespace())
        entry.text = entry.row.namespaceName;
    else if (column.id == "Name"_L1)
        entry.text.clear(); // Names break ties, so their own column needs no key.
    else
        entry.text = entry.row.cells.value(column.cell);
    entry.number = column.cell < 0 ? std::nullopt : sortValue(entry.text);
    // An event that does not say when it was last seen goes by when it was made.
    const bool isUndated = !entry.number && column.id == "Last Seen"_L1;
    if ((column.clock == Column::Clock::Created || isUndated) && entry.row.created > 0)
        entry.number = double(-entry.row.created);
    else if (column.clock == Column::Clock::Age && entry.number)
        *entry.number -= double(entry.row.received);
    if (entry.number)
        entry.text.clear();
}

bool ResourceModel::comesBefore(const Entry *a, const Entry *b) const
{
    if (m_sortOrder == Qt::DescendingOrder)
        std::swap(a, b);
    if (a->number != b->number)
        return a->number < b->number;
    if (const int order = a->text.compare(b->text); order != 0)
        return order < 0;
    return isNamedBefore(a, b);
}

bool ResourceModel::isNamedBefore(const Entry *a, const Entry *b)
{
    if (const int order = a->row.name.compare(b->row.name); order != 0)
        return order < 0;
    return std::tie(a->row.namespaceName, a->part) < std::tie(b->row.namespaceName, b->part);
}

void ResourceModel::move(Entry &entry)
{
    if (!std::exchange(entry.isMoving, true))
        m_moving.push_back(&entry);
}

void ResourceModel::settle()
{
    m_settleTimer.stop();
    std::vector<Entry *> moved;
    std::vector<Entry *> added;
    std::vector<Entry *> gone;
    for (Entry *entry : m_moving) {
        (entry->row.deleted ? gone : moved).push_back(entry);
        if (!entry->row.deleted && std::exchange(entry->isNew, false))
            added.push_back(entry);
    }
    if (!m_moving.empty())
        std::erase_if(m_sorted, [](const Entry *entry) { return entry->isMoving; });
    if (!gone.empty())
        std::erase_if(m_byName, [](const Entry *entry) { return entry->row.deleted; });
    for (Entry *entry : std::exchange(m_moving, {}))
        entry->isMoving = false;
    mergeInto(m_sorted, moved, [this](const Entry *a, const Entry *b) { return comesBefore(a, b); });
    mergeInto(m_byName, added, isNamedBefore);
    for (const Entry *entry : gone)
        m_byUid[entry->part].remove(entry->row.uid);
    publish();
    for (Entry *entry : gone) {
        *entry = {};
        m_unused.push_back(entry);
    }
}

void ResourceModel::publish()
{
    std::vector<Entry *> shown;
    shown.reserve(m_sorted.size());
    std::ranges::copy_if(m_sorted, std::back_inserter(shown), &Entry::isAccepted);
    if (shown != m_shown) {
        emit layoutAboutToBeChanged({}, VerticalSortHint);
        m_shown.swap(shown);
        for (Entry *entry : shown)
            entry->position = -1;
        for (size_t position = 0; position < m_shown.size(); ++position)
            m_shown[position]->position = int(position);
        const QModelIndexList from = persistentIndexList();
        QModelIndexList to;
        for (const QModelIndex &old : from)
            to.append(index(shown.at(size_t(old.row()))->position, old.column()));
        changePersistentIndexList(from, to);
        emit layoutChanged({}, VerticalSortHint);
    }
    emit changed();
}

} // namespace Podhatch
