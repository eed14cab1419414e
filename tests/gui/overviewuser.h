#pragma once

#include "tests/gui/user.h"
#include "ui/features/overview/cardlist.h"

// Reading the overview's lists, as a user does.
namespace Podhatch::Overview {

// The cells of the rows that have this name, with a bar between them and a line for each row.
inline QString rowText(const User &user, const char *list, const QString &name)
{
    QStringList lines;
    const QList<CardRow> rows = user.sees(list) ? User::peek<CardList>(list)->rows().rows() : QList<CardRow>();
    for (const CardRow &row : rows) {
        QStringList cells;
        for (const CardRow::Cell &cell : row.cells)
            cells.append(cell.text);
        if (cells.contains(name))
            lines.append(cells.join(u'|'));
    }
    return lines.join(u'\n');
}

// The first cell with that text, in a row that has this name.
inline QModelIndex cellOf(const CardList &list, const QString &name, const QString &text)
{
    for (int row = 0; row < list.rows().rowCount(); ++row) {
        const QList<CardRow::Cell> &cells = list.rows().rows().at(row).cells;
        const auto found = std::ranges::find(cells, text, &CardRow::Cell::text);
        if (found != cells.end() && std::ranges::count(cells, name, &CardRow::Cell::text) > 0)
            return list.rows().index(row, int(found - cells.begin()));
    }
    return {};
}

// Points at the list first, which keeps its rows from moving.
inline void click(const User &user, const char *listName, const QString &name, const QString &text)
{
    const auto *list = user.see<CardList>(listName);
    QTRY_VERIFY2_WITH_TIMEOUT(cellOf(*list, name, text).isValid(), qPrintable(rowText(user, listName, name)), patience);
    const auto centre = [&] {
        return list->viewport()->mapToGlobal(list->visualRect(cellOf(*list, name, text)).center());
    };
    const auto pointsAtIt = [&] {
        User::xdo(QStringLiteral("mousemove %1 %2").arg(centre().x()).arg(centre().y()));
        return list->hovered().isValid() && list->hovered() == cellOf(*list, name, text);
    };
    QVERIFY(QTest::qWaitFor(pointsAtIt, patience));
    User::click(centre());
}

inline void pointElsewhere()
{
    User::xdo(QStringLiteral("mousemove 600 10"));
}

} // namespace Podhatch::Overview

#define QTRY_ROW_SHOWS(user, list, name, text)                                                                         \
    QTRY_VERIFY2_WITH_TIMEOUT(Overview::rowText(user, list, name).contains(text),                                      \
                              qPrintable((user).rowsOf(list).join(u'\n') + Overview::rowText(user, list, name)),       \
                              patience)
