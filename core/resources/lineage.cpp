#include "core/resources/lineage.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Workloads of one name follow each other when one is deleted and made again. The later ones count as the same.
bool isChildOf(const Ancestor &ancestor, const TableRow &row)
{
    const Controller controller = Controller::fromText(row.controller);
    return controller.kind == ancestor.controller.kind && controller.name == ancestor.controller.name
        && (controller.uid == ancestor.controller.uid || row.created > ancestor.created);
}

// A Deployment names a ReplicaSet after itself and the hash that its pods carry as a label. A CronJob names a Job
// after itself and a number of minutes.
bool isNamedAfter(const Ancestor &ancestor, const QString &name, const TableRow &pod)
{
    const QString suffix = name.section(u'-', -1);
    static const QRegularExpression minutes(uR"(\A\d{8,}\z)"_s);
    return name.section(u'-', 0, -2) == ancestor.controller.name
        && (ancestor.between == ResourceKind::jobs() ? suffix.contains(minutes)
                                                     : pod.labels.contains(u"\npod-template-hash=%1\n"_s.arg(suffix)));
}

} // namespace

Lineage::Lineage(ClusterPtr cluster, ResourceQuery query)
    : m_cluster(std::move(cluster))
    , m_query(std::move(query))
{
}

Job<QList<TableRow>> *Lineage::sift(const QList<TableRow> &pods, QObject *owner)
{
    auto *job = new Job<QList<TableRow>>(owner);
    if (std::ranges::none_of(pods, [this](const TableRow &pod) { return needsLookup(pod); })) {
        job->finish(marked(pods));
        return job;
    }
    const ResourceQuery between{*m_query.ancestor->between, m_query.namespaceName};
    listTable(m_cluster, between, job)->then([this, job, pods](const Result<Table> &table) {
        if (!table && table.error().kind != Error::Kind::Forbidden) {
            job->finish(table.error());
            return;
        }
        m_mayList = bool(table);
        for (const TableRow &row : table ? table->rows : QList<TableRow>())
            m_isOwned.insert(row.uid, isChildOf(*m_query.ancestor, row));
        for (const TableRow &pod : pods) {
            if (needsLookup(pod)) // Its owner is gone already.
                m_isOwned.insert(Controller::fromText(pod.controller).uid, false);
        }
        job->finish(marked(pods));
    });
    return job;
}

bool Lineage::needsLookup(const TableRow &pod) const
{
    if (!m_query.ancestor || !m_query.ancestor->between || !m_mayList)
        return false;
    const Controller controller = Controller::fromText(pod.controller);
    return controller.kind == m_query.ancestor->between->groupKind() && !m_isOwned.contains(controller.uid);
}

bool Lineage::isDescendant(const TableRow &pod) const
{
    const Ancestor &ancestor = *m_query.ancestor;
    if (!ancestor.between)
        return isChildOf(ancestor, pod);
    const Controller controller = Controller::fromText(pod.controller);
    return controller.kind == ancestor.between->groupKind()
        && m_isOwned.value(controller.uid, isNamedAfter(ancestor, controller.name, pod));
}

QList<TableRow> Lineage::marked(QList<TableRow> pods) const
{
    if (m_query.ancestor) {
        for (TableRow &pod : pods)
            pod.deleted |= !isDescendant(pod);
    }
    return pods;
}

} // namespace Podhatch
