#pragma once

#include "core/api/apicall.h"
#include "core/api/resourcekind.h"
#include "core/api/table.h"

namespace Podhatch {

// Which objects to list or watch.
struct ResourceQuery
{
    static ResourceQuery pods(const QString &namespaceName) { return {ResourceKind::pods(), namespaceName}; }

    QStringList path() const;
    QByteArray target(QueryItems parameters = {}) const;
    HttpRequest tableRequest(const QueryItems &parameters) const;
    ResourceQuery withName(const QString &wanted) const; // A list of at most one, which can be watched.
    bool operator==(const ResourceQuery &) const = default;

    ResourceKind kind;
    QString namespaceName = {}; // Empty for all.
    QString name = {};
    QString labelSelector = {};
    QString fieldSelector = {};
};

// Lists in pages, on the I/O thread, and finishes with the list's resource version.
Job<QByteArray> *listPages(const ClusterPtr &cluster, const ResourceQuery &query,
                           std::function<void(const Table &)> onPage, QObject *owner);
// The whole list at once, from any thread.
Job<Table> *listTable(const ClusterPtr &cluster, const ResourceQuery &query, QObject *owner);

} // namespace Podhatch
