#include "core/resources/resourcemodel.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/kinds/kinddescription.h"

#include <QDateTime>
#include <QRegularExpression>

#include <algorithm>

using namespace Qt::StringLiterals;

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

// "Nominated Node" and "READY" become "Nominated node" and "Ready". "Cluster-IP" and "StorageClass" stay.
QString inSentenceCase(QString name)
{
    static const QRegularExpression word(uR"((?<= )[A-Z][a-z]+\b|\b[A-Z]{2,}\b)"_s);
    static const QRegularExpression acronym(
        uR"(\A([^AEIOUYa-z]+|API|ARN|CA|CIDRS?|CPU|CSI|GPU|IDS?|IPS?|OS|SHA|UID|UR[IL]|UUID)\z)"_s);
    for (const QRegularExpressionMatch &match : word.globalMatch(QString(name))) {
        if (!match.captured().contains(acronym))
            name.replace(match.capturedStart(), match.capturedLength(), match.captured().toLower());
    }
    return name.left(1).toUpper() + name.mid(1);
}

} // namespace

ResourceModel::ResourceModel(QObject *parent)
    : QAbstractTableModel(parent)
{
    m_settleTimer.setSingleShot(true);
    m_settleTimer.callOnTimeout(this, &ResourceModel::settle);
}

void ResourceModel::clear()
{
    m_receiver.reset();
    m_watches.clear();
    m_states.clear();
    beginResetModel();
    m_serverColumns.clear();
    m_columns.clear();
    for (auto *list : {&m_unused, &m_byName, &m_sorted, &m_shown, &m_moving})
        list->clear();
    m_byUid.clear();
    m_entries.clear();
    endResetModel();
    emit changed();
}

void ResourceModel::watch(const ClusterPtr &cluster, const QList<ResourceQuery> &queries)
{
    clear();
    m_withNamespace =
        queries.size() > 1 || (queries.first().kind.isNamespaced && queries.first().namespaceName.isEmpty());
    m_description = &KindDescription::of(queries.first().kind);
    m_receiver = std::make_unique<QObject>();
    m_states.resize(queries.size());
    for (int source = 0; source < queries.size(); ++source) {
        TableWatch *watch = m_watches.emplace_back(new TableWatch(cluster, queries[source])).get();
        watch->moveToThread(ioThread());
        connect(watch, &TableWatch::listStarted, m_receiver.get(), [this, source] { beginList(source); });
        connect(watch, &TableWatch::rowsChanged, m_receiver.get(),
                [this, source](const QList<TableColumn> &columns, const QList<TableRow> &rows) {
                    apply(columns, rows, source);
                });
        connect(watch, &TableWatch::listFinished, m_receiver.get(), [this, source] { endList(source); });
        connect(watch, &TableWatch::stateChanged, m_receiver.get(), [this, source](const WatchState &state) {
            m_states[source] = state;
            emit changed();
        });
        QMetaObject::invokeMethod(watch, &TableWatch::start, Qt::QueuedConnection);
    }
}

WatchState ResourceModel::state() const
{
    const auto severity = [](const WatchState &state) {
        if (state.phase == WatchState::Phase::Live)
            return 0;
        return state.error ? int(state.phase) + 1 : 1;
    };
    return m_states.isEmpty() ? WatchState() : *std::ranges::max_element(m_states, {}, severity);
}

bool ResourceModel::isStale(int index) const
{
    const Entry &entry = *m_shown.at(size_t(index));
    const WatchState state = m_states.value(entry.source);
    return state.error || (!entry.isConfirmed && state.phase != WatchState::Phase::Live);
}

int ResourceModel::rowNamed(const QString &namespaceName, const QString &name) const
{
    const auto found = std::ranges::find_if(m_shown, [&](const Entry *entry) {
        return entry->row.name == name
            && (entry->row.namespaceName.isEmpty() || entry->row.namespaceName == namespaceName);
    });
    return found == m_shown.end() ? -1 : (*found)->position;
}

int ResourceModel::columnNamed(QStringView id) const
{
    const auto found = std::ranges::find_if(m_columns, [id](const Column &column) { return column.id == id; });
    return found == m_columns.end() ? -1 : int(found - m_columns.begin());
}

int ResourceModel::healthColumn() const
{
    if (!m_description || !m_description->judge)
        return -1;
    for (const int cell : {m_statusCell, m_readyCell, 0}) {
        if (const auto shown = std::ranges::find(m_columns, cell, &Column::cell); cell >= 0 && shown != m_columns.end())
            return int(shown - m_columns.begin());
    }
    return -1;
}

QMap<QString, int> ResourceModel::statusCounts() const
{
    QMap<QString, int> counts;
    for (const Entry *entry : m_sorted) {
        if (const QString status = entry->row.cells.value(m_statusCell); !status.isEmpty())
            ++counts[status];
    }
    return counts;
}

void ResourceModel::setFilter(const QString &text)
{
    m_filter = RowFilter(text);
    refilter();
}

void ResourceModel::setUnsearched(const QStringList &ids)
{
    m_unsearched = ids;
    if (const QList<int> cells = searchedCells(); std::exchange(m_searchedCells, cells) != cells)
        refilter();
}

// An age would match by chance, and stop matching a second later.
QList<int> ResourceModel::searchedCells() const
{
    QList<int> cells;
    for (const Column &column : m_columns) {
        if (column.clock == Column::Clock::None && !m_unsearched.contains(column.id))
            cells.append(column.cell);
    }
    return cells;
}

void ResourceModel::refilter()
{
    for (Entry &entry : m_entries)
        entry.isAccepted = m_filter.accepts(entry.row, m_searchedCells, m_statusCell);
    settle();
}

void ResourceModel::setWide(bool isWide)
{
    if (std::exchange(m_isWide, isWide) != isWide && !m_serverColumns.isEmpty())
        buildColumns();
}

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

void ResourceModel::buildColumns()
{
    settle();
    beginResetModel();
    m_columns.clear();
    m_statusCell = m_readyCell = -1;
    if (m_withNamespace)
        m_columns.append({u"Namespace"_s, tr("Namespace"), -1});
    for (int cell = 0; cell < m_serverColumns.size(); ++cell) {
        const TableColumn &column = m_serverColumns.at(cell);
        if (!column.addedId.isEmpty()) {
            m_columns.append({column.addedId, column.name, cell});
            continue;
        }
        const QString name = column.name.toLower();
        if (name == "status"_L1 || name == "phase"_L1 || (showsEvents() && name == "type"_L1))
            m_statusCell = cell;
        else if (name == "ready"_L1)
            m_readyCell = cell;
        Column::Clock clock = Column::Clock::None;
        if (name == "age"_L1)
            clock = Column::Clock::Created;
        else if (name.endsWith(" seen"_L1) || name == "last schedule"_L1 || column.isDate)
            clock = Column::Clock::Age;
        else if (name == "restarts"_L1)
            clock = Column::Clock::AgeInBrackets;
        if (m_isWide || !column.wideOnly)
            m_columns.append({column.name, inSentenceCase(bounded(column.name, 100)), cell, clock, column.wideOnly});
    }
    m_searchedCells = searchedCells();
    for (Entry *entry : m_sorted)
        assess(*entry);
    endResetModel();
    sort(m_sortColumn, m_sortOrder);
}

void ResourceModel::assess(Entry &entry) const
{
    if (m_description && m_description->judgeRow && entry.row.health == Health::Unknown) {
        entry.row.health = m_description->judgeRow([this, &cells = std::as_const(entry.row.cells)](QStringView column) {
            const auto cell = std::ranges::find(m_serverColumns, column, &TableColumn::name) - m_serverColumns.cbegin();
            return cell < cells.size() && cell < m_serverColumns.size() ? QStringView(cells[cell]) : QStringView();
        });
    }
    entry.isAccepted = m_filter.accepts(entry.row, m_searchedCells, m_statusCell);
    setSortKey(entry);
}

void ResourceModel::setSortKey(Entry &entry) const
{
    static const Column none;
    const Column &column = m_sortColumn >= 0 && m_sortColumn < m_columns.size() ? m_columns.at(m_sortColumn) : none;
    if (column.cell < 0)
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
    const int order = a->row.name.compare(b->row.name);
    return order != 0 ? order < 0 : a->row.namespaceName < b->row.namespaceName;
}

void ResourceModel::beginList(int source)
{
    for (Entry &entry : m_entries)
        entry.isConfirmed &= entry.source != source;
}

void ResourceModel::apply(const QList<TableColumn> &columns, const QList<TableRow> &rows, int source)
{
    if (!columns.isEmpty() && columns != m_serverColumns) {
        m_serverColumns = columns;
        buildColumns();
    }
    for (const TableRow &row : rows) {
        Entry *&entry = m_byUid[row.uid];
        const bool isNew = !entry;
        if (isNew && m_unused.empty()) {
            entry = &m_entries.emplace_back();
        } else if (isNew) {
            entry = m_unused.back();
            m_unused.pop_back();
        }
        const auto place = [entry] { return std::tuple(entry->number, entry->text, entry->isAccepted); };
        const auto before = place();
        const TableRow old = std::exchange(entry->row, row);
        entry->source = source;
        entry->isConfirmed = true;
        assess(*entry);
        if (isNew || row.deleted || place() != before)
            move(*entry);
        else if (entry->position >= 0 && (old.cells != row.cells || old.health != entry->row.health))
            emit dataChanged(index(entry->position, 0), index(entry->position, columnCount() - 1));
    }
    // Settling takes time in proportion to the table, so a larger table does it less often.
    if (m_sorted.size() < 1000)
        settle();
    else if (!m_settleTimer.isActive())
        m_settleTimer.start(std::min(int(m_sorted.size() / 100), 2000));
}

void ResourceModel::endList(int source)
{
    for (Entry *entry : std::as_const(m_byUid)) {
        if (entry->source == source && !entry->isConfirmed) {
            entry->row.deleted = true;
            move(*entry);
        }
    }
    settle();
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
    publish();
    for (Entry *entry : gone) {
        m_byUid.remove(entry->row.uid);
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

int ResourceModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_shown.size());
}

int ResourceModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_columns.size());
}

QVariant ResourceModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    const TableRow &shown = row(index.row());
    const Column &column = m_columns.at(index.column());
    if (column.cell < 0)
        return printable(shown.namespaceName);
    if (column.clock == Column::Clock::None)
        return shown.cells.value(column.cell);
    const qint64 now = QDateTime::currentSecsSinceEpoch();
    return column.clock == Column::Clock::Created && shown.created > 0
             ? formatAge(now - shown.created)
             : agedBy(shown.cells.value(column.cell), now - shown.received);
}

QVariant ResourceModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_columns.value(section).title : QVariant();
}

} // namespace Podhatch
