#pragma once

#include "core/api/cluster.h"
#include "core/api/table.h"

namespace Podhatch {

// Which objects to list or watch.
struct ResourceQuery
{
    static ResourceQuery pods(const QString &namespaceName);
    static ResourceQuery namespaces();

    QByteArray target(QList<std::pair<QByteArray, QByteArray>> parameters = {}) const;
    HttpRequest tableRequest(const QList<std::pair<QByteArray, QByteArray>> &parameters) const;

    QStringList groupVersion; // {"api", "v1"} or {"apis", "apps", "v1"}
    QString resource;
    QString namespaceName; // Empty for all.
    QString name;
    QString labelSelector;
};

// Lists in pages, on the I/O thread, and finishes with the list's resource version.
Job<QByteArray> *listPages(const ClusterPtr &cluster, const ResourceQuery &query,
                           std::function<void(const Table &)> onPage, QObject *owner);

// The whole list at once, from any thread.
Job<Table> *listTable(const ClusterPtr &cluster, const ResourceQuery &query, QObject *owner);

} // namespace Podhatch
