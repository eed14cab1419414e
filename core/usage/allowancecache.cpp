#include "core/usage/allowancecache.h"

#include "core/cluster/objectref.h"

#include <QJsonArray>

namespace Podhatch {

AllowanceCache::AllowanceCache(ClusterPtr cluster, ResourceKind kind)
    : m_cluster(std::move(cluster))
    , m_kind(std::move(kind))
{
}

void AllowanceCache::want(const QList<TableRow> &rows)
{
    constexpr qsizetype mostKept = 2000;
    if (m_known.size() > mostKept) {
        const QHash<QString, Known> all = std::exchange(m_known, {});
        for (const TableRow &row : rows) {
            if (all.contains(row.uid))
                m_known.insert(row.uid, all.value(row.uid));
        }
    }
    m_wanted = rows;
    fetchMore();
}

const Allowance *AllowanceCache::of(const QString &uid) const
{
    const auto known = m_known.constFind(uid);
    return known != m_known.cend() && known->allowance ? &*known->allowance : nullptr;
}

// A pod can be resized in place, so one that has changed is read again.
bool AllowanceCache::isDue(const TableRow &row) const
{
    const auto known = m_known.constFind(row.uid);
    return known == m_known.cend()
        || (known->rest.hasExpired() && (!known->allowance || known->revision != row.revision));
}

void AllowanceCache::fetchMore()
{
    constexpr int mostAtOnce = 3; // Over HTTP/1.1, the user's own requests need the other connections.
    while (m_underWay < mostAtOnce && !m_wanted.isEmpty()) {
        const TableRow row = m_wanted.takeFirst();
        if (!isDue(row))
            continue;
        ++m_underWay;
        m_known[row.uid].rest.setRemainingTime(std::chrono::seconds(30));
        // A list of one needs only the right that the table itself does.
        const ResourceQuery query = ResourceQuery{m_kind, row.namespaceName}.withName(row.name);
        requestObject(m_cluster, {"GET", query.target(), {}, {}}, this)
            ->then([this, row](const Result<QJsonObject> &list) {
                --m_underWay;
                take(row, list);
                fetchMore();
            });
    }
}

void AllowanceCache::take(const TableRow &row, const Result<QJsonObject> &list)
{
    const QJsonObject object = list ? list->value(u"items").toArray().at(0).toObject() : QJsonObject();
    if (object[u"metadata"][u"uid"].toString() != row.uid)
        return;
    Known &known = m_known[row.uid];
    known.allowance =
        m_kind.isPods() ? allowanceOfPod(object[u"spec"].toObject()) : Allowance{{}, allocatableOf(object)};
    known.revision = row.revision;
    emit changed();
}

} // namespace Podhatch
