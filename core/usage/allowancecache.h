#pragma once

#include "core/resources/resourcequery.h"
#include "core/usage/allowance.h"

#include <QDeadlineTimer>

namespace Podhatch {

// The requests and limits of a few pods, or what a few nodes can allocate. A table's rows come without them, and whole
// objects for every row would cost many times the table. So they are fetched one by one, for the rows in view.
class AllowanceCache : public QObject
{
    Q_OBJECT

public:
    AllowanceCache(ClusterPtr cluster, ResourceKind kind);

    void want(const QList<TableRow> &rows); // In place of those that were wanted before.
    // Null until it is known. What a node can allocate is its `limit`.
    const Allowance *of(const QString &uid) const;

signals:
    void changed();

private:
    struct Known
    {
        std::optional<Allowance> allowance = {};
        size_t revision = 0;
        QDeadlineTimer rest = {}; // Until then, the server is not asked again.
    };

    bool isDue(const TableRow &row) const;
    void fetchMore();
    void take(const TableRow &row, const Result<QJsonObject> &list);

    const ClusterPtr m_cluster;
    const ResourceKind m_kind;
    QHash<QString, Known> m_known; // By UID.
    QList<TableRow> m_wanted;
    int m_underWay = 0;
};

} // namespace Podhatch
