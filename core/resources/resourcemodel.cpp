#include "core/resources/resourcemodel.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/kinds/kinddescription.h"
#include "core/resources/columnunion.h"
#include "core/resources/rowfigures.h"

#include <QDateTime>
#include <QRegularExpression>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int figureCell = RowFilter::clusterCell - 1;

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

int ResourceModel::columnNamed(QStringView id) const
{
    const auto found = std::ranges::find_if(m_columns, [id](const Column &column) { return column.id == id; });
    return found == m_columns.end() ? -1 : int(found - m_columns.begin());
}

int ResourceModel::healthColumn() const
{
    if (!m_hasOwnRows && (!m_description || !m_description->judge))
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
    const QString sortedBy = m_columns.value(m_sortColumn).id;
    beginResetModel();
    m_columns.clear();
    m_statusCell = m_readyCell = -1;
    if (m_withNamespace)
        m_columns.append({u"Namespace"_s, tr("Namespace"), RowFilter::namespaceCell});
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
    appendOwnColumns();
    if (const int sorted = columnNamed(sortedBy); sorted >= 0)
        m_sortColumn = sorted;
    m_searchedCells = searchedCells();
    for (Entry *entry : m_sorted)
        assess(*entry);
    endResetModel();
    sort(m_sortColumn, m_sortOrder);
}

void ResourceModel::appendOwnColumns()
{
    if (m_parts.isEmpty())
        return;
    if (!m_parts.first().name.isEmpty()) {
        // Some kinds have a column "Cluster" of their own.
        const bool isTaken = std::ranges::count(m_columns, tr("Cluster"), &Column::title) > 0;
        m_columns.append({clusterColumnId.toString(), isTaken ? tr("Context") : tr("Cluster"), RowFilter::clusterCell});
    }
    if (!m_figures)
        return;
    int figure = 0;
    for (const RowFigures::Heading &heading : m_figures->headings(m_parts.first().queries.first().kind))
        m_columns.append({.id = heading.id, .title = heading.title, .cell = figureCell, .figure = figure++});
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

void ResourceModel::beginList(int source)
{
    for (Entry &entry : m_entries)
        entry.isConfirmed &= entry.source != source;
}

// With several clusters the columns only grow, so that the cells of the others stay where they are.
void ResourceModel::takeColumns(const QList<TableColumn> &columns, Source &source)
{
    QList<TableColumn> all = m_parts.size() > 1 ? m_serverColumns : columns;
    if (m_parts.size() > 1) {
        source.places = placeColumns(columns, all);
        if (all == columns)
            source.places.clear();
    }
    if (std::exchange(m_serverColumns, all) != all)
        buildColumns();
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
    if (!index.isValid())
        return {};
    const TableRow &shown = row(index.row());
    const Column &column = m_columns.at(index.column());
    if (column.isFigure())
        return m_figures->data(column.figure, partOf(index.row()), shown, role);
    if (role != Qt::DisplayRole)
        return {};
    if (column.isCluster())
        return m_parts.at(partOf(index.row())).name;
    if (column.isNamespace())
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
    if (orientation != Qt::Horizontal)
        return {};
    const Column column = m_columns.value(section);
    if (column.isFigure() && role == Qt::ToolTipRole)
        return m_figures->note(column.figure);
    if (column.isFigure() && role == Qt::InitialSortOrderRole)
        return int(Qt::DescendingOrder);
    return role == Qt::DisplayRole ? column.title : QVariant();
}

} // namespace Podhatch
