#include "ui/features/overview/cardmodel.h"

#include "core/base/boundedtext.h"
#include "core/base/tr.h"
#include "ui/kit/widgets.h"

namespace Podhatch {

namespace {

CardRow ghostOf(CardRow row, const QList<CardColumn> &columns)
{
    if (std::exchange(row.isGone, true))
        return row;
    row.summary = Tr::tr("No longer reported: %1").arg(row.summary);
    row.steps.clear();
    row.mark.reset();
    for (qsizetype column = 0; column < columns.size(); ++column) {
        const CardColumn::Form form = columns[column].form;
        if (form == CardColumn::Form::Prose)
            row.cells[column] = {Tr::tr("No longer reported")};
        else if (form == CardColumn::Form::Link || form == CardColumn::Form::Bar)
            row.cells[column] = {};
    }
    return row;
}

} // namespace

CardModel::CardModel(QList<CardColumn> columns, QObject *parent)
    : QAbstractTableModel(parent)
    , m_columns(std::move(columns))
{
}

const CardRow::Cell &CardModel::cell(const QModelIndex &index) const
{
    return m_rows.at(index.row()).cells.at(index.column());
}

int CardModel::rowWithKey(const QString &key) const
{
    const auto found = std::ranges::find(m_rows, key, &CardRow::key);
    return found == m_rows.end() ? -1 : int(found - m_rows.begin());
}

// Without a reset, which would scroll the view to its top.
void CardModel::setRows(const QList<CardRow> &rows)
{
    const int before = rowCount();
    const int after = int(rows.size());
    if (after > before)
        beginInsertRows({}, before, after - 1);
    else if (after < before)
        beginRemoveRows({}, after, before - 1);
    m_rows = rows;
    if (after > before)
        endInsertRows();
    else if (after < before)
        endRemoveRows();
    if (const int kept = std::min(before, after); kept > 0)
        emit dataChanged(index(0, 0), index(kept - 1, columnCount() - 1));
}

void CardModel::mergeRows(const QList<CardRow> &rows)
{
    QHash<QString, const CardRow *> unplaced;
    for (const CardRow &row : rows)
        unplaced.insert(row.key, &row);
    QList<CardRow> merged;
    for (const CardRow &shown : std::as_const(m_rows)) {
        const CardRow *current = unplaced.take(shown.key);
        merged.append(current ? *current : ghostOf(shown, m_columns));
    }
    for (const CardRow &row : rows) {
        if (unplaced.remove(row.key))
            merged.append(row);
    }
    setRows(merged);
}

void CardModel::setTitle(int column, const QString &title)
{
    m_columns[column].title = title;
    emit headerDataChanged(Qt::Horizontal, column, column);
}

int CardModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

int CardModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_columns.size());
}

QVariant CardModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const CardRow &row = m_rows.at(index.row());
    const CardRow::Cell &shown = cell(index);
    const QString link = shown.step ? Tr::tr("%1: %2").arg(shown.text, placeOf(shown.step->target)) : QString();
    if (role == Qt::DisplayRole)
        return shown.text;
    if (role == Qt::ToolTipRole)
        return plainToolTip(shown.step ? link : row.summary);
    // The keyboard stops only at the first cell and at links.
    if (role == Qt::AccessibleTextRole && (index.column() == 0 || shown.step))
        return bounded(shown.step ? link : row.summary, 2000);
    if (role == Qt::AccessibleDescriptionRole && index.column() == 0 && row.cells.last().step)
        return Tr::tr("Press Right for the next steps.");
    return {};
}

QVariant CardModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole && section >= 0 && section < m_columns.size())
        return m_columns.at(section).title;
    return {};
}

} // namespace Podhatch
