#include "core/resources/resourcemodel.h"

#include "core/kinds/kinddescription.h"
#include "core/resources/columnunion.h"

#include <algorithm>

namespace Podhatch {

ResourceModel::ResourceModel(QObject *parent)
    : QAbstractTableModel(parent)
    , m_sources(1)
    , m_byUid(1)
{
    m_settleTimer.setSingleShot(true);
    m_settleTimer.callOnTimeout(this, &ResourceModel::settle);
}

void ResourceModel::clear()
{
    beginResetModel();
    m_sources.clear();
    m_sources.resize(1);
    m_hasOwnRows = false;
    m_parts.clear();
    m_serverColumns.clear();
    m_columns.clear();
    for (auto *list : {&m_unused, &m_byName, &m_sorted, &m_shown, &m_moving})
        list->clear();
    m_byUid.clear();
    m_byUid.resize(1);
    m_entries.clear();
    endResetModel();
    emit changed();
}

void ResourceModel::startWithOwnRows(bool withNamespace)
{
    clear();
    m_withNamespace = withNamespace;
    m_description = nullptr;
    m_hasOwnRows = true;
}

void ResourceModel::watch(const ClusterPtr &cluster, const QList<ResourceQuery> &queries)
{
    watch(QList<Part>{Part{cluster, queries}});
}

void ResourceModel::watch(const QList<Part> &parts)
{
    clear();
    if (parts.isEmpty())
        return;
    m_parts = parts;
    const QList<ResourceQuery> &queries = parts.first().queries;
    m_withNamespace =
        queries.size() > 1 || (queries.first().kind.isNamespaced && queries.first().namespaceName.isEmpty());
    m_description = &KindDescription::of(queries.first().kind);
    m_byUid.resize(parts.size());
    m_sources.clear();
    for (int part = 0; part < parts.size(); ++part) {
        for (const ResourceQuery &query : parts[part].queries) {
            m_sources.emplace_back().part = part;
            start(int(m_sources.size()) - 1, query);
        }
    }
    if (parts.size() > 1)
        emit changed();
}

void ResourceModel::rewatch(int part, const QList<ResourceQuery> &queries)
{
    Q_ASSERT(queries.size() == m_parts.at(part).queries.size());
    m_parts[part].queries = queries;
    int source = int(std::ranges::find(m_sources, part, &Source::part) - m_sources.begin());
    for (const ResourceQuery &query : queries)
        start(source++, query);
    emit changed();
}

void ResourceModel::start(int source, const ResourceQuery &query)
{
    Source &started = m_sources.at(size_t(source));
    started.state = {};
    started.receiver = std::make_unique<QObject>();
    started.watch.reset(new TableWatch(m_parts.at(started.part).cluster, query));
    TableWatch *watch = started.watch.get();
    const QObject *receiver = started.receiver.get();
    watch->moveToThread(ioThread());
    connect(watch, &TableWatch::listStarted, receiver, [this, source] { beginList(source); });
    connect(watch, &TableWatch::rowsChanged, receiver,
            [this, source](const QList<TableColumn> &columns, const QList<TableRow> &rows) {
                apply(columns, rows, source);
            });
    connect(watch, &TableWatch::listFinished, receiver, [this, source] { endList(source); });
    connect(watch, &TableWatch::stateChanged, receiver, [this, source](const WatchState &state) {
        m_sources.at(size_t(source)).state = state;
        emit changed();
    });
    QMetaObject::invokeMethod(watch, &TableWatch::start, Qt::QueuedConnection);
}

void ResourceModel::setFigures(const RowFigures *figures)
{
    m_figures = figures;
    if (!m_serverColumns.isEmpty())
        buildColumns();
}

void ResourceModel::noteNewFigures()
{
    if (m_columns.value(m_sortColumn).isFigure())
        sort(m_sortColumn, m_sortOrder);
}

WatchState ResourceModel::state(int part) const
{
    const auto severity = [part](const Source &source) {
        if (source.part != part)
            return -1;
        if (source.state.phase == WatchState::Phase::Live)
            return 0;
        return source.state.error ? int(source.state.phase) + 1 : 1;
    };
    return std::ranges::max_element(m_sources, {}, severity)->state;
}

bool ResourceModel::isStale(int index) const
{
    const Entry &entry = *m_shown.at(size_t(index));
    const WatchState &state = m_sources.at(size_t(entry.source)).state;
    return state.error || (!entry.isConfirmed && state.phase != WatchState::Phase::Live);
}

int ResourceModel::rowNamed(const QString &namespaceName, const QString &name, int part) const
{
    const auto found = std::ranges::find_if(m_shown, [&](const Entry *entry) {
        return entry->row.name == name && (part < 0 || entry->part == part)
            && (entry->row.namespaceName.isEmpty() || entry->row.namespaceName == namespaceName);
    });
    return found == m_shown.end() ? -1 : (*found)->position;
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
        if (column.clock == Column::Clock::None && !column.isFigure() && !m_unsearched.contains(column.id))
            cells.append(column.cell);
    }
    return cells;
}

void ResourceModel::refilter()
{
    for (Entry &entry : m_entries)
        entry.isAccepted = accepts(entry);
    settle();
}

bool ResourceModel::accepts(const Entry &entry) const
{
    static const QString unnamed;
    return m_filter.accepts(entry.row, m_searchedCells, m_statusCell,
                            m_parts.isEmpty() ? unnamed : m_parts.at(entry.part).name);
}

void ResourceModel::assess(Entry &entry) const
{
    if (m_description && m_description->judgeRow && entry.row.health == Health::Unknown) {
        entry.row.health = m_description->judgeRow([this, &cells = std::as_const(entry.row.cells)](QStringView column) {
            const auto cell = std::ranges::find(m_serverColumns, column, &TableColumn::name) - m_serverColumns.cbegin();
            return cell < cells.size() && cell < m_serverColumns.size() ? QStringView(cells[cell]) : QStringView();
        });
    }
    entry.isAccepted = accepts(entry);
    setSortKey(entry);
}

void ResourceModel::beginList(int source)
{
    for (Entry &entry : m_entries)
        entry.isConfirmed &= entry.source != source;
}

void ResourceModel::apply(const QList<TableColumn> &columns, const QList<TableRow> &rows, int source)
{
    if (source >= std::ssize(m_sources))
        m_sources.resize(size_t(source) + 1);
    if (!columns.isEmpty())
        takeColumns(columns, m_sources.at(size_t(source)));
    const int part = m_sources.at(size_t(source)).part;
    const QList<int> places = m_sources.at(size_t(source)).places;
    for (const TableRow &row : rows) {
        Entry *&entry = m_byUid[part][row.uid];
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
        if (!places.isEmpty())
            entry->row.cells = placeCells(row.cells, places);
        entry->source = source;
        entry->part = part;
        entry->isConfirmed = true;
        assess(*entry);
        if (isNew || row.deleted || place() != before)
            move(*entry);
        else if (entry->position >= 0 && (old.cells != entry->row.cells || old.health != entry->row.health))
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
    const int part = source < std::ssize(m_sources) ? m_sources.at(size_t(source)).part : 0;
    for (Entry *entry : m_byUid.at(part)) {
        if (entry->source == source && !entry->isConfirmed) {
            entry->row.deleted = true;
            move(*entry);
        }
    }
    settle();
}

int ResourceModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_shown.size());
}

int ResourceModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_columns.size());
}

} // namespace Podhatch
