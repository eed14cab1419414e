#pragma once

#include "tests/gui/user.h"
#include "ui/views/resourcetable.h"

#include <QHeaderView>

// What a user reads in the table of objects. Columns go by their ids.
namespace Podhatch::TableReading {

inline ResourceTable &tableOf(const User &user)
{
    return *user.see<ResourceTable>("resourceTable");
}

// From the top, with | between them. Empty while there is no table.
inline QString cellsOf(const User &user, QStringView column, int role = Qt::DisplayRole)
{
    // Waiting for it, as tableOf() does, would let its last row go meanwhile.
    const auto tables = user.window.findChildren<ResourceTable *>(QStringLiteral("resourceTable"));
    const auto shown = std::ranges::find_if(tables, &QWidget::isVisible);
    if (shown == tables.end())
        return {};
    const ResourceModel &rows = (*shown)->rows();
    QStringList cells;
    for (int row = 0; row < rows.rowCount(); ++row)
        cells.append(rows.index(row, rows.columnNamed(column)).data(role).toString());
    return cells.join(u'|');
}

inline QString clustersOf(const User &user)
{
    return cellsOf(user, ResourceModel::clusterColumnId);
}

inline QPoint rowAt(const User &user, int row)
{
    const ResourceTable &table = tableOf(user);
    return table.viewport()->mapToGlobal(
        table.visualRect(table.rows().index(row, table.columns().mainColumn())).center());
}

inline QPoint headingOf(const User &user, QStringView id)
{
    const ResourceTable &table = tableOf(user);
    const int column = table.rows().columnNamed(id);
    return table.header()->mapToGlobal(
        QPoint(table.columnViewportPosition(column) + table.columnWidth(column) / 2, table.header()->height() / 2));
}

// Adds contexts to the table by keyboard.
inline void showTogether(User &user, const QStringList &contexts)
{
    User::press(QStringLiteral("alt+k"));
    QWidget *dialog = user.see("togetherDialog");
    dialog->activateWindow();
    QTRY_VERIFY_WITH_TIMEOUT(QApplication::activeWindow() == dialog, patience);
    for (const QString &context : contexts) {
        user.fill("togetherFilter", context + u'\n');
        User::press(QStringLiteral("space"));
    }
    User::press(QStringLiteral("Return"));
    QTRY_VERIFY_WITH_TIMEOUT(!user.sees("togetherDialog"), patience);
    user.window.activateWindow();
    QTRY_VERIFY_WITH_TIMEOUT(QApplication::activeWindow() == &user.window, patience);
}

} // namespace Podhatch::TableReading
