#include "core/maintenance/drainplan.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/changerequest.h"
#include "core/kinds/page/related.h"
#include "core/kinds/pod.h"
#include "core/maintenance/cordon.h"
#include "core/maintenance/eviction.h"
#include "core/threads/threads.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// An owner that is not the controller replaces nothing.
QJsonObject controllerIn(const QJsonObject &pod)
{
    for (const QJsonValue owner : pod[u"metadata"][u"ownerReferences"].toArray()) {
        if (owner[u"controller"].toBool())
            return owner.toObject();
    }
    return {};
}

bool hasEmptyDir(const QJsonObject &pod)
{
    const QJsonArray volumes = pod[u"spec"][u"volumes"].toArray();
    return std::any_of(volumes.begin(), volumes.end(),
                       [](const QJsonValue &volume) { return volume[u"emptyDir"].isObject(); });
}

// An empty selector takes every pod, and a missing one none.
bool budgetSelects(const QJsonValue &selector, const QJsonObject &labels)
{
    const QJsonObject wanted = selector[u"matchLabels"].toObject();
    for (auto label = wanted.begin(); label != wanted.end(); ++label) {
        if (labels[label.key()] != label.value())
            return false;
    }
    for (const QJsonValue expression : selector[u"matchExpressions"].toArray()) {
        const QJsonValue value = labels[expression[u"key"].toString()];
        const QString relation = expression[u"operator"].toString();
        const bool isFound =
            relation.endsWith("In"_L1) ? expression[u"values"].toArray().contains(value) : !value.isUndefined();
        if (isFound != (relation == "In"_L1 || relation == "Exists"_L1))
            return false;
    }
    return selector.isObject();
}

// An answer that is no such list must not pass for an empty one.
Result<QList<QJsonObject>> listWhole(const ClusterPtr &cluster, const ResourceKind &kind, const QString &namespaceName,
                                     const QString &fieldSelector, const Worker &worker)
{
    constexpr int mostPages = 100;
    QList<QJsonObject> objects;
    QByteArray token;
    for (int pages = 0; pages < mostPages; ++pages) {
        const QByteArray target =
            apiTarget(kind.pathIn(namespaceName),
                      {{"fieldSelector", fieldSelector.toUtf8()}, {"limit", "500"}, {"continue", token}});
        const Result<QByteArray> body =
            worker.await(cluster->request({"GET", target, {{"Accept", "application/json"}}, {}}, nullptr));
        if (!body)
            return body.error();
        const QJsonObject page = parseJson(*body).object();
        if (page[u"kind"].toString() != kind.kind + "List"_L1)
            return notKubernetes();
        for (const QJsonValue item : page[u"items"].toArray())
            objects.append(item.toObject());
        token = page[u"metadata"][u"continue"].toString().toUtf8();
        if (token.isEmpty())
            return objects;
    }
    return Error(Error::Kind::Rejected, Tr::tr("The server's list of %1 does not end.").arg(kind.resource));
}

Result<DrainPlan> readNode(ObjectRef node, QSet<QString> daemonSets, const Worker &worker)
{
    const Result<QJsonObject> json = fetchSame(node, worker);
    const Result<QList<QJsonObject>> pods =
        json ? listWhole(node.cluster, ResourceKind::pods(), {}, "spec.nodeName="_L1 + node.name, worker)
             : json.error();
    if (!pods)
        return pods.error();
    node.uid = (*json)[u"metadata"][u"uid"].toString();
    DrainPlan plan{node, (*json)[u"spec"][u"unschedulable"].toBool()};
    for (const QJsonValue condition : (*json)[u"status"][u"conditions"].toArray())
        plan.isReady |= condition[u"type"] == "Ready"_L1 && condition[u"status"] == "True"_L1;

    for (const QJsonObject &each : *pods) {
        DrainPod pod = DrainPod::of(node.cluster, each);
        const QJsonObject controller = controllerIn(each);
        // The name is all that is known of another group's DaemonSet.
        if (pod.step == DrainPod::Step::Skipped && controller[u"kind"] == "DaemonSet"_L1
            && controller[u"apiVersion"] == "apps/v1"_L1 && !daemonSets.contains(pod.lineage)) {
            const ObjectRef set{node.cluster, wellKnownKind(u"DaemonSet"), pod.object.namespaceName,
                                controller[u"name"].toString()};
            const Result<QJsonObject> found = worker.await(fetchObject(set, nullptr));
            if (found)
                daemonSets.insert(pod.lineage);
            else if (found.error().status.reason == "NotFound"_L1)
                pod = DrainPod::of(node.cluster, each, false);
            else if (found.error().kind == Error::Kind::Forbidden)
                plan.unchecked.append(Tr::tr("You may not read %1, so it is taken to exist.").arg(placeOf(set)));
            else
                return found.error();
        }
        plan.pods.append(pod);
    }
    return plan;
}

QList<ObjectRef> podsToEvictIn(const DrainPlan &plan)
{
    QList<ObjectRef> pods;
    for (const DrainPod &pod : plan.pods) {
        if (pod.step == DrainPod::Step::Planned)
            pods.append(pod.object);
    }
    return pods;
}

void addBudgets(DrainPlan &plan, const Worker &worker)
{
    const ResourceKind kind{u"policy"_s, u"v1"_s, u"poddisruptionbudgets"_s, u"PodDisruptionBudget"_s};
    for (const QString &space : namespacesOf(podsToEvictIn(plan))) {
        if (const Result<QList<QJsonObject>> budgets = listWhole(plan.node.cluster, kind, space, {}, worker))
            warnOfBudgets(plan.pods, *budgets);
        else
            plan.unchecked.append(Tr::tr("The disruption budgets in %1 could not be read. They still apply. %2")
                                      .arg(printable(space), budgets.error().message));
    }
}

Result<Done> addRefusals(DrainPlan &plan, const Worker &worker)
{
    for (const Change &change : {cordoningOf({plan.node}), evictionOf(podsToEvictIn(plan))}) {
        const Result<QList<Guard::Refusal>> refusals = worker.await(Guard::refusals(change, nullptr));
        if (!refusals)
            return refusals.error();
        if (!refusals->isEmpty() && !plan.refusal)
            plan.refusal = refusals->first().error;
    }
    return Done();
}

} // namespace

// The rules are kubectl's. A pod that has finished or is already terminating has nothing left to consent to.
DrainPod DrainPod::of(const ClusterPtr &cluster, const QJsonObject &json, bool daemonSetExists)
{
    const QJsonValue metadata = json[u"metadata"];
    const QJsonObject controller = controllerIn(json);
    const QString phase = json[u"status"][u"phase"].toString();
    const bool hasFinished = Pod::isFinalPhase(phase);
    const bool isDaemon = controller[u"kind"] == "DaemonSet"_L1;

    DrainPod pod{{cluster, ResourceKind::pods(), metadata[u"namespace"].toString(), metadata[u"name"].toString(),
                  metadata[u"uid"].toString()}};
    pod.lineage = controller[u"uid"].toString(pod.place());
    pod.labels = metadata[u"labels"].toObject();
    if (!metadata[u"annotations"][u"kubernetes.io/config.mirror"].isUndefined()) {
        pod.step = Step::Skipped;
        pod.reason = Tr::tr("It is a static pod, which only the node itself can remove.");
    } else if (isDaemon && daemonSetExists && !hasFinished) {
        pod.step = Step::Skipped;
        pod.reason = Tr::tr("The DaemonSet %1 would put it back.").arg(printable(controller[u"name"].toString()));
    } else if (metadata[u"deletionTimestamp"].isString()) {
        pod.step = Step::Terminating;
        if (const QStringList finalizers = metadata[u"finalizers"].toVariant().toStringList(); !finalizers.isEmpty())
            pod.reason = Tr::tr("It waits for its finalizers: %1.").arg(printable(finalizers.mid(0, 10).join(", "_L1)));
    } else if (hasFinished) {
        pod.reason = Tr::tr("It has finished.");
    } else {
        pod.isUnmanaged = controller.isEmpty() || isDaemon;
        pod.hasLocalData = hasEmptyDir(json);
        pod.isBudgeted = phase != "Pending"_L1;
        QStringList losses;
        if (pod.isUnmanaged)
            losses.append(isDaemon ? Tr::tr("Its DaemonSet is gone, so nothing replaces it.")
                                   : Tr::tr("It has no controller, so nothing replaces it."));
        if (pod.hasLocalData)
            losses.append(Tr::tr("Evicting it deletes its emptyDir data."));
        pod.reason = losses.join(u' ');
    }
    return pod;
}

QString DrainPod::place() const
{
    return printable(QString(object.namespaceName + u'/' + object.name));
}

void warnOfBudgets(QList<DrainPod> &pods, const QList<QJsonObject> &budgets)
{
    QHash<const DrainPod *, QString> firstBudgets;
    for (const QJsonObject &budget : budgets) {
        const QString name = printable(budget[u"metadata"][u"name"].toString());
        const QString space = budget[u"metadata"][u"namespace"].toString();
        QList<DrainPod *> covered;
        for (DrainPod &pod : pods) {
            if (pod.isBudgeted && pod.object.namespaceName == space
                && budgetSelects(budget[u"spec"][u"selector"], pod.labels))
                covered.append(&pod);
        }
        const int allowed = budget[u"status"][u"disruptionsAllowed"].toInt();
        for (DrainPod *pod : std::as_const(covered)) {
            if (firstBudgets.contains(pod))
                pod->budgetWarning =
                    Tr::tr("The budgets %1 and %2 both cover it, so the server will refuse to evict it.")
                        .arg(firstBudgets.value(pod), name);
            else if (allowed == 0)
                pod->budgetWarning = Tr::tr("The budget %1 allows no disruption now.").arg(name);
            else if (covered.size() > allowed)
                pod->budgetWarning = Tr::tr("The budget %1 lets %2 of these %3 go at a time.")
                                         .arg(name, QString::number(allowed), QString::number(covered.size()));
            firstBudgets.insert(pod, firstBudgets.value(pod, name));
        }
    }
}

Job<QList<DrainPlan>> *planDrain(const QList<ObjectRef> &nodes, QObject *owner)
{
    return runOnWorker<QList<DrainPlan>>(owner, [nodes](Worker &worker) -> Result<QList<DrainPlan>> {
        QList<DrainPlan> plans;
        for (const ObjectRef &node : nodes) {
            Result<DrainPlan> plan = readNode(node, {}, worker);
            if (const Result<Done> checked = plan ? addRefusals(*plan, worker) : plan.error(); !checked)
                return checked.error();
            addBudgets(*plan, worker);
            plans.append(*plan);
        }
        return plans;
    });
}

Job<DrainPlan> *lookAtNode(const ObjectRef &node, const QSet<QString> &daemonSets, QObject *owner)
{
    return runOnWorker<DrainPlan>(owner, [=](Worker &worker) { return readNode(node, daemonSets, worker); });
}

} // namespace Podhatch
