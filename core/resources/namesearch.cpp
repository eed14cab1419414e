#include "core/resources/namesearch.h"

#include "core/base/text.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int listsAtOnce = 4;

void noteKind(QStringList &kinds, const ResourceKind &kind)
{
    if (const QString name = printable(kind.resource); !kinds.contains(name))
        kinds.append(name);
}

} // namespace

QList<ResourceKind> NameSearch::commonKinds(const ResourceKinds &kinds)
{
    static const QStringList ids =
        u"pods deployments.apps services statefulsets.apps daemonsets.apps cronjobs.batch jobs.batch configmaps "
        u"secrets "
        u"ingresses.networking.k8s.io httproutes.gateway.networking.k8s.io persistentvolumeclaims nodes "
        u"horizontalpodautoscalers.autoscaling serviceaccounts networkpolicies.networking.k8s.io persistentvolumes"_s
            .split(u' ');
    QList<ResourceKind> common;
    for (const QString &id : ids) {
        if (const ResourceKind *kind = kinds.named(id); kind && kind->is(id) && kind->allows(u"list"))
            common.append(*kind);
    }
    return common;
}

NameSearch::NameSearch(ClusterPtr cluster, QList<ResourceQuery> queries, QObject *parent)
    : QObject(parent)
    , m_cluster(std::move(cluster))
    , m_waiting(std::move(queries))
{
    startMore();
}

void NameSearch::startMore()
{
    while (m_running < listsAtOnce && !m_waiting.isEmpty()) {
        const ResourceQuery query = m_waiting.takeFirst();
        if (m_count >= mostInAll) {
            noteKind(m_cutShort, query.kind);
            continue;
        }
        ++m_running;
        listNames(m_cluster, query, mostInList, this)->then([this, kind = query.kind](const Result<NameList> &list) {
            --m_running;
            take(kind, list);
            startMore();
            emit changed();
        });
    }
}

void NameSearch::take(const ResourceKind &kind, const Result<NameList> &list)
{
    if (list) {
        m_count += list->names.size();
        if (!list->isComplete)
            noteKind(m_cutShort, kind);
        emit found(kind, list->names);
        return;
    }
    if (list.error().kind == Error::Kind::Forbidden) {
        noteKind(m_forbidden, kind);
        return;
    }
    if (!m_failure)
        m_failure = list.error();
    // If the server gave no answer, the other lists would fare no better.
    if (list.error().status.code == 0)
        m_waiting.clear();
}

} // namespace Podhatch
