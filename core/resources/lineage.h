#pragma once

#include "core/resources/resourcequery.h"

namespace Podhatch {

// Tells the pods of a query's workload from others that have the same labels. It remembers who owns the
// ReplicaSets or Jobs in between, and asks again when a pod names one that is new. It runs on the I/O thread.
class Lineage
{
public:
    Lineage(ClusterPtr cluster, ResourceQuery query);

    // Marks the rows of other pods as deleted. The job must not outlive this object.
    Job<QList<TableRow>> *sift(const QList<TableRow> &pods, QObject *owner);

private:
    bool needsLookup(const TableRow &pod) const;
    bool isDescendant(const TableRow &pod) const;
    QList<TableRow> marked(QList<TableRow> pods) const;

    ClusterPtr m_cluster;
    ResourceQuery m_query;
    QHash<QString, bool> m_isOwned; // By the UID of a ReplicaSet or Job.
    bool m_mayList = true;
};

} // namespace Podhatch
