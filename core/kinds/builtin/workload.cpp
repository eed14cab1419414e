#include "core/kinds/builtin/workload.h"

#include "core/base/tr.h"
#include "core/kinds/page/podsections.h"
#include "core/kinds/podselection.h"

#include <QJsonArray>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Whether the pods are being moved from an earlier revision to the newest.
bool isBetweenRevisions(const PageDraft &page)
{
    const QJsonValue annotations = page.object[u"metadata"][u"annotations"];
    if (page.object[u"kind"] == "StatefulSet"_L1)
        return page.status[u"currentRevision"] != page.status[u"updateRevision"]
            && page.spec[u"updateStrategy"][u"type"] != "OnDelete"_L1;
    if (page.object[u"kind"] == "DaemonSet"_L1)
        return annotations[u"deprecated.daemonset.template.generation"].toString().toLongLong() > 1
            && page.status[u"updatedNumberScheduled"].toInt() < page.status[u"desiredNumberScheduled"].toInt()
            && page.spec[u"updateStrategy"][u"type"] != "OnDelete"_L1;
    const QList<Condition> conditions = conditionsOf(page.object, {});
    const auto progress = std::ranges::find(conditions, u"Progressing"_s, &Condition::type);
    return annotations[u"deployment.kubernetes.io/revision"].toString().toLongLong() > 1 && progress != conditions.end()
        && progress->reason != "NewReplicaSetAvailable"_L1;
}

void addRolloutSteps(PageDraft &page)
{
    using enum PageLink::Action;
    const bool paused = isPaused(page.object);
    const QString revision = page.object[u"metadata"][u"annotations"][u"deployment.kubernetes.io/revision"].toString();
    page.summary.addPhrase(
        Tr::tr("Rollout"),
        joined({PageSpan::plain(revision.isEmpty() ? QString() : Tr::tr("Revision %1").arg(revision)),
                PageSpan::plain(paused ? Tr::tr("Paused") : QString(), Health::Waiting),
                PageSpan::linked(paused ? Tr::tr("Resume") : QString(), {ResumeRollout}),
                PageSpan::linked(Tr::tr("Timeline"), {Timeline})}));
    if (!isUnhealthy(page.report.health))
        return;
    if (paused)
        page.suggest(Tr::tr("Resume the rollout"), {ResumeRollout});
    else if (isBetweenRevisions(page))
        page.suggest(Tr::tr("Roll back"), {UndoRollout});
    page.suggest(Tr::tr("See what changed"), {Timeline});
}

} // namespace

PodCounts PodCounts::ofReplicas(const Observed &workload)
{
    const int wanted = workload.spec[u"replicas"].toInt(1);
    return {wanted, workload.status[u"replicas"].toInt(), workload.status[u"readyReplicas"].toInt(),
            workload.status[u"availableReplicas"].toInt()};
}

Verdict judgeCounts(const Observed &workload, const PodCounts &pods)
{
    if (const std::optional<Verdict> lag = workload.lag())
        return *lag;
    if (pods.wanted == 0 && pods.present == 0)
        return {Health::Done, Tr::tr("It is meant to have no pods.")};
    const std::optional<Verdict> trouble = workload.worstCondition();
    if (trouble && trouble->health == Health::Bad)
        return *trouble;
    if (pods.ready < pods.wanted)
        return {Health::Waiting, Tr::tr("Pods that are ready: %1 of %2.").arg(pods.ready).arg(pods.wanted)};
    if (pods.outdated > 0)
        return {Health::Waiting, Tr::tr("A rollout is under way. Pods still to be replaced: %1.").arg(pods.outdated)};
    if (pods.available < pods.wanted)
        return {Health::Waiting, Tr::tr("Pods that are available: %1 of %2.").arg(pods.available).arg(pods.wanted)};
    if (pods.present > pods.wanted)
        return {Health::Waiting, Tr::tr("Pods still to be removed: %1.").arg(pods.present - pods.wanted)};
    return trouble.value_or(Verdict{Health::Good});
}

bool updatesOnlyOnDelete(const Observed &workload)
{
    return workload.spec[u"updateStrategy"][u"type"] == "OnDelete"_L1;
}

// Applying a manifest may put the strategy back and leave the annotation. That ends the pause.
bool isPaused(const QJsonValue &workload)
{
    return workload[u"spec"][u"paused"].toBool()
        || (workload[u"spec"][u"updateStrategy"][u"type"] == "OnDelete"_L1
            && workload[u"metadata"][u"annotations"][heldStrategyAnnotation].isString());
}

Verdict unlessPaused(const Observed &workload, const Verdict &verdict)
{
    if (verdict.health == Health::Good && isPaused(workload.json))
        return {Health::Done, Tr::tr("Its rollouts are paused.")};
    return verdict;
}

Verdict judgeReplicas(const Observed &workload)
{
    return judgeCounts(workload, PodCounts::ofReplicas(workload));
}

void addImages(PageDraft &page, const QJsonValue &podTemplate)
{
    for (const QJsonValue container : podTemplate[u"spec"][u"containers"].toArray())
        page.summary.add(Tr::tr("Image"), container[u"image"].toString());
}

PageFact progressFact(const QString &label, int done, int wanted)
{
    return {.value = {PageSpan::plain(label)},
            .health = done >= wanted ? Health::Good : Health::Waiting,
            .aside = Tr::tr("%L1 of %L2").arg(done).arg(wanted),
            .fill = wanted > 0 ? double(done) / wanted : 0};
}

// A DaemonSet has other names for the same counts.
void writeWorkloadPage(PageDraft &page)
{
    const auto count = [&page](QStringView name, QStringView nameInDaemonSet) {
        return page.status[name].toInt(page.status[nameInDaemonSet].toInt());
    };
    const QJsonValue strategy =
        page.spec[u"strategy"].isObject() ? page.spec[u"strategy"] : page.spec[u"updateStrategy"];
    addImages(page, page.spec[u"template"]);
    page.summary.add(Tr::tr("Selector"), selectorText(page.spec[u"selector"].toObject()));
    page.summary.add(Tr::tr("Strategy"), strategy[u"type"].toString());
    if (strategy.isObject())
        addRolloutSteps(page);
    page.summary.addPhrase(Tr::tr("Service"), {page.linkTo(u"Service", page.spec[u"serviceName"].toString())});

    const int wanted = page.spec[u"replicas"].toInt(page.status[u"desiredNumberScheduled"].toInt());
    PageSection progress{Tr::tr("Progress")};
    progress.facts << progressFact(Tr::tr("Ready"), count(u"readyReplicas", u"numberReady"), wanted);
    if (strategy.isObject())
        progress.facts << progressFact(Tr::tr("Up to date"), count(u"updatedReplicas", u"updatedNumberScheduled"),
                                       wanted);
    if (wanted > 0)
        page.add(progress);
    addOwnPods(page);
}

} // namespace Podhatch
