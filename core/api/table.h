#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace Podhatch {

// The server's Table format: any kind of resource, with the columns that kubectl shows.
struct TableColumn
{
    QString name;
    bool wideOnly = false;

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

    bool operator==(const TableRow &) const = default;
};

struct Table
{
    // A page of a list. A server that cannot make tables gives the columns Name and Age.
    static Result<Table> fromPage(const QByteArray &json);
    // One line of a watch. An ERROR event becomes the Error; a bookmark has no rows.
    static Result<Table> fromEvent(const QByteArray &json);

    QList<TableColumn> columns; // In a watch, only the first event has them.
    QList<TableRow> rows;
    QByteArray resourceVersion;
    QByteArray continueToken;
};

// "90s", "5m3s", "3d4h", as kubectl writes an age.
QString formatAge(qint64 seconds);

} // namespace Podhatch
