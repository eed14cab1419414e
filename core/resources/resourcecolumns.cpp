#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/kinds/kinddescription.h"
#include "core/resources/columnunion.h"
#include "core/resources/resourcemodel.h"
#include "core/resources/rowfigures.h"

#include <QDateTime>
#include <QRegularExpression>

#include <algorithm>

using namespace Qt::StringLiterals;

// The columns of a ResourceModel, and what their cells show.
namespace Podhatch {

namespace {

constexpr int figureCell = RowFilter::clusterCell - 1;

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

void ResourceModel::setWide(bool isWide)
{
    if (std::exchange(m_isWide, isWide) != isWide && !m_serverColumns.isEmpty())
        buildColumns();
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
