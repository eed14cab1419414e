#include "core/problems/inspection.h"

#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// A pod's time of deletion already includes its grace period. Load balancers, disks and machines take minutes to go.
qint64 timeToGo(const Item &item)
{
    const bool isInfrastructure = item.source == Source::Nodes || item.source == Source::Volumes
                               || item.source == Source::Ingresses
                               || (item.source == Source::Services && item.spec()[u"type"] == "LoadBalancer"_L1);
    return isInfrastructure ? 600 : 60;
}

QString whatHoldsBack(const Item &item)
{
    if (item.finalizers.size() == 1) {
        const QString &name = item.finalizers.first();
        if (name == "kubernetes.io/pvc-protection"_L1)
            return Tr::tr("a pod still uses it (finalizer %1)").arg(name);
        if (name == "kubernetes.io/pv-protection"_L1)
            return Tr::tr("a claim is still bound to it (finalizer %1)").arg(name);
        return Tr::tr("waiting for the finalizer %1").arg(name);
    }
    if (!item.finalizers.isEmpty())
        return Tr::tr("waiting for the finalizers %1").arg(item.finalizers.join(", "_L1));
    if (item.source == Source::Pods)
        return Tr::tr("the node %1 has not confirmed the stop").arg(item.pod().node);
    for (const char16_t *type : {u"NamespaceFinalizersRemaining", u"NamespaceDeletionDiscoveryFailure",
                                 u"NamespaceDeletionContentFailure", u"NamespaceContentRemaining"}) {
        if (const QJsonValue condition = conditionIn(item.status(), type); condition[u"status"] == "True"_L1)
            return condition[u"message"].toString();
    }
    return Tr::tr("no controller has finished the deletion");
}

// Its operator may have something large to take down first. Returns the namespaces in which one still has time.
QSet<QString> checkCustomDeletions(Inspection &inspection)
{
    QSet<QString> waiting;
    constexpr qint64 timeForOperator = 300;
    for (const Shelf &shelf : inspection.inventory().leftovers) {
        for (const ItemPtr &item : shelf.items) {
            if (inspection.hasCome(item->deleted + timeForOperator))
                inspection.report(
                    {.object = {inspection.inventory().cluster, shelf.kind, item->namespaceName, item->name, item->uid},
                     .reason = u"StuckTerminating"_s,
                     .text = Tr::tr("Stuck terminating: %1").arg(whatHoldsBack(*item)),
                     .since = item->deleted});
            else
                waiting.insert(item->namespaceName);
        }
    }
    return waiting;
}

} // namespace

void checkDeletions(Inspection &inspection)
{
    QSet<QString> awaitingContent = checkCustomDeletions(inspection); // Namespaces.
    const QStringList &chosen = inspection.inventory().namespaces;
    Inspection::Items leaving;
    QSet<QString> awaitingDependants; // By UID.
    QSet<QString> awaitingPods;       // Namespaces with a pod that may still take its time.
    for (const SourceDescription &source : SourceDescription::all()) {
        for (const Item *item : inspection.all(source.source)) {
            if (!item->deleted)
                continue;
            awaitingDependants.insert(item->owner.uid);
            const bool isChosen = chosen.isEmpty() || source.kind.isNamespaced
                               || (item->source == Source::Namespaces && chosen.contains(item->name));
            if (inspection.hasCome(item->deleted + timeToGo(*item))) {
                if (isChosen)
                    leaving.append(item);
            } else {
                awaitingContent.insert(item->namespaceName);
                if (item->source == Source::Pods)
                    awaitingPods.insert(item->namespaceName);
            }
        }
    }
    std::ranges::sort(leaving, {}, [](const Item *item) { return std::tie(item->deleted, item->name); });

    QHash<QString, Problem> found;
    for (const Item *item : std::as_const(leaving)) {
        const bool isPod = item->source == Source::Pods;
        const bool mayWait =
            (item->finalizers == QStringList{u"foregroundDeletion"_s} && awaitingDependants.contains(item->uid))
            || (item->source == Source::Namespaces && awaitingContent.contains(item->name))
            || (item->finalizers == QStringList{u"kubernetes.io/pvc-protection"_s}
                && awaitingPods.contains(item->namespaceName));
        if (mayWait || (isPod && item->finalizers.isEmpty() && inspection.isOnLostNode(*item)))
            continue;
        const ObjectRef object = inspection.refTo(*item);
        const Problem first{.object = isPod ? inspection.principalOf(*item).object : object,
                            .reason = u"StuckTerminating"_s,
                            .text = whatHoldsBack(*item),
                            .pod = isPod ? item->name : QString(),
                            .since = item->deleted,
                            .steps = {{Problem::Step::Action::Open, object}}};
        if (!found.contains(first.key()))
            found.insert(first.key(), first);
        found[first.key()].pods += isPod ? 1 : 0;
    }
    for (Problem &problem : found) {
        if (problem.pods == 0 || problem.object.kind.isPods())
            problem.text = Tr::tr("Stuck terminating: %1").arg(problem.text);
        else
            problem.text = (problem.pods == 1 ? Tr::tr("%1 pod is stuck terminating: %2")
                                              : Tr::tr("%1 pods are stuck terminating: %2"))
                               .arg(QString::number(problem.pods), problem.text);
        inspection.report(problem);
    }
}

} // namespace Podhatch
