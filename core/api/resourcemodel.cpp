#include "core/api/resourcemodel.h"

#include "core/base/text.h"

#include <QDateTime>

using namespace Qt::StringLiterals;

namespace Podhatch {

ResourceModel::ResourceModel(QObject *parent)
    : QAbstractTableModel(parent)
{
}

void ResourceModel::clear()
{
    m_receiver.reset();
    m_watch.reset();
    beginResetModel();
    m_columns.clear();
    m_rows.clear();
    m_rowByUid.clear();
    m_unconfirmed.clear();
    endResetModel();
    m_state = {};
    emit stateChanged();
}

void ResourceModel::watch(const ClusterPtr &cluster, const ResourceQuery &query, bool withNamespace)
{
    clear();
    m_withNamespace = withNamespace;
    m_receiver = std::make_unique<QObject>();
    m_watch.reset(new TableWatch(cluster, query));
    TableWatch *watch = m_watch.get();
    watch->moveToThread(ioThread());
    connect(watch, &TableWatch::listStarted, m_receiver.get(), [this] { beginList(); });
    connect(watch, &TableWatch::rowsChanged, m_receiver.get(),
            [this](const QList<TableColumn> &columns, const QList<TableRow> &rows) { apply(columns, rows); });
    connect(watch, &TableWatch::listFinished, m_receiver.get(), [this] { endList(); });
    connect(watch, &TableWatch::stateChanged, m_receiver.get(), [this](const WatchState &state) {
        m_state = state;
        emit stateChanged();
    });
    QMetaObject::invokeMethod(watch, &TableWatch::start, Qt::QueuedConnection);
}

int ResourceModel::columnNamed(QStringView name) const
{
    const auto found = std::find_if(m_columns.cbegin(), m_columns.cend(),
                                    [name](const Column &column) { return column.name == name; });
    return found == m_columns.cend() ? -1 : int(found - m_columns.cbegin());
}

void ResourceModel::beginList()
{
    m_unconfirmed = QSet<QString>(m_rowByUid.keyBegin(), m_rowByUid.keyEnd());
}

void ResourceModel::setColumns(const QList<TableColumn> &columns)
{
    QList<Column> shown;
    if (m_withNamespace)
        shown.append({u"Namespace"_s, -1});
    for (int cell = 0; cell < columns.size(); ++cell) {
        if (!columns[cell].wideOnly)
            shown.append({columns[cell].name, cell});
    }
    if (shown == m_columns)
        return;
    beginResetModel();
    m_columns = shown;
    endResetModel();
}

void ResourceModel::apply(const QList<TableColumn> &columns, const QList<TableRow> &rows)
{
    if (!columns.isEmpty())
        setColumns(columns);

    const int known = int(m_rows.size());
    QList<TableRow> added;
    bool anyDeleted = false;
    for (const TableRow &row : rows) {
        m_unconfirmed.remove(row.uid);
        anyDeleted |= row.deleted;
        const int at = m_rowByUid.value(row.uid, -1);
        if (at < 0) {
            m_rowByUid.insert(row.uid, known + int(added.size()));
            added.append(row);
        } else if (at >= known) {
            added[at - known] = row;
        } else if (m_rows.at(at) != row) {
            m_rows[at] = row;
            emit dataChanged(index(at, 0), index(at, columnCount() - 1));
        }
    }
    if (!added.isEmpty()) {
        beginInsertRows({}, known, known + int(added.size()) - 1);
        m_rows += added;
        endInsertRows();
    }
    if (anyDeleted)
        removeDeleted();
}

void ResourceModel::endList()
{
    for (const QString &uid : std::exchange(m_unconfirmed, {}))
        m_rows[m_rowByUid.value(uid)].deleted = true;
    removeDeleted();
}

void ResourceModel::removeDeleted()
{
    int lowest = int(m_rows.size());
    for (int last = lowest - 1; last >= 0; --last) {
        int first = last + 1;
        while (first > 0 && m_rows.at(first - 1).deleted)
            m_rowByUid.remove(m_rows.at(--first).uid);
        if (first > last)
            continue;
        beginRemoveRows({}, first, last);
        m_rows.remove(first, last - first + 1);
        endRemoveRows();
        lowest = last = first;
    }
    for (int at = lowest; at < m_rows.size(); ++at)
        m_rowByUid[m_rows.at(at).uid] = at;
}

int ResourceModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

int ResourceModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_columns.size());
}

QVariant ResourceModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != SortRole))
        return {};
    const TableRow &row = m_rows.at(index.row());
    const Column &column = m_columns.at(index.column());
    if (column.cell < 0)
        return printable(row.namespaceName);
    if (column.name == "Age"_L1 && row.created > 0)
        return role == SortRole ? QVariant(-row.created) : formatAge(QDateTime::currentSecsSinceEpoch() - row.created);

    const QString text = row.cells.value(column.cell);
    if (role == SortRole && column.cell > 0 && !text.isEmpty() && text.front().isDigit()) {
        // "12 (5m ago)" sorts as 12, and "1/2" as a half.
        const QString first = text.section(u' ', 0, 0);
        bool isNumber = false;
        const double number = first.section(u'/', 0, 0).toDouble(&isNumber);
        if (isNumber)
            return number / std::max(first.section(u'/', 1).toDouble(), 1.0);
    }
    return text;
}

QVariant ResourceModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_columns.value(section).name.toUpper()
                                                                    : QVariant();
}

} // namespace Podhatch
