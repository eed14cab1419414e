#pragma once

#include "core/base/result.h"
#include "core/kinds/cellmeaning.h"
#include "core/kinds/health.h"
#include "core/resources/addedcolumn.h"

#include <QStringList>

namespace Podhatch {

// The server's Table format: any kind of resource, with the columns that kubectl shows.
struct TableColumn
{
    QString name;
    bool wideOnly = false;
    bool isDate = false;
    QString addedId = {}; // If the user has added it: AddedColumn::id().

    bool operator==(const TableColumn &) const = default;
};

struct TableRow
{
    QString uid;
    QString name;
    QString namespaceName;
    qint64 created = 0; // Seconds since the epoch.
    QStringList cells;  // Printable.
    bool deleted = false;
    Health health = Health::Unknown; // If the row came with its object, or says that it has ended.
    QString labels = {};             // "\nKEY=VALUE\n…\n"
    qint64 received = 0;             // When the ages in its cells were true.
    size_t revision = 0;             // It differs whenever the object does.
    QString controller = {};         // Controller::text(), or empty.

    bool operator==(const TableRow &) const = default;
};

struct Table
{
    // A page of a list. A server that cannot make tables gives the columns Name and Age.
    // Added columns come after the server's.
    static Result<Table> fromPage(const QByteArray &json, const AddedCells &added = {});
    // One line of a watch. An ERROR event becomes the Error; a bookmark has no rows.
    static Result<Table> fromEvent(const QByteArray &json, const AddedCells &added = {});

    QList<TableColumn> columns; // In a watch, only the first event has them.
    QList<TableRow> rows;
    QByteArray resourceVersion;
    QByteArray continueToken;
};

} // namespace Podhatch
