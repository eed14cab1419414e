#include "core/kinds/rules.h"

#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The pods of a workload. The server leaves out a count of zero.
struct PodCounts
{
    static PodCounts ofReplicas(const Observed &workload)
    {
        const int wanted = workload.spec[u"replicas"].toInt(1);
        return {wanted, workload.status[u"replicas"].toInt(), workload.status[u"readyReplicas"].toInt(),
                workload.status[u"availableReplicas"].toInt()};
    }

    int wanted;
    int present;
    int ready;
    int available;
    int outdated = 0; // Those that a rollout has still to replace.
};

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

Verdict judgeReplicaSet(const Observed &set)
{
    return judgeCounts(set, PodCounts::ofReplicas(set));
}

Verdict judgeDeployment(const Observed &deployment)
{
    PodCounts pods = PodCounts::ofReplicas(deployment);
    if (!deployment.spec[u"paused"].toBool()) {
        pods.outdated = pods.present - deployment.status[u"updatedReplicas"].toInt();
        return judgeCounts(deployment, pods);
    }
    // A rollout that is held halfway keeps its extra pods.
    if (pods.wanted > 0)
        pods.present = std::min(pods.present, pods.wanted);
    const Verdict verdict = judgeCounts(deployment, pods);
    return verdict.health == Health::Good ? Verdict{Health::Done, Tr::tr("Its rollouts are paused.")} : verdict;
}

Verdict judgeStatefulSet(const Observed &set)
{
    PodCounts pods = PodCounts::ofReplicas(set);
    pods.available = set.status[u"availableReplicas"].toInt(pods.ready); // Servers before 1.22 do not count them.
    const int heldBack = set.spec[u"updateStrategy"][u"rollingUpdate"][u"partition"].toInt();
    if (!updatesOnlyOnDelete(set))
        pods.outdated = pods.wanted - heldBack - set.status[u"updatedReplicas"].toInt();
    return judgeCounts(set, pods);
}

Verdict judgeDaemonSet(const Observed &set)
{
    if (!set.status[u"observedGeneration"].isDouble())
        return {Health::Waiting, Tr::tr("Its controller has not acted on it yet.")};
    const auto count = [&set](QStringView name) { return set.status[name].toInt(); };
    PodCounts pods{count(u"desiredNumberScheduled"), count(u"currentNumberScheduled"), count(u"numberReady"),
                   count(u"numberAvailable")};
    if (!updatesOnlyOnDelete(set))
        pods.outdated = pods.wanted - count(u"updatedNumberScheduled");
    return judgeCounts(set, pods);
}

} // namespace

QList<KindRule> workloadRules()
{
    const ConditionMeaning replicaFailure = ConditionMeaning::unwanted(u"ReplicaFailure");
    const ConditionMeaning progressing{
        u"Progressing", Health::Good, Health::Bad, Health::Unknown, {{u"DeploymentPaused", Health::Done}}};
    return {{u"apps",
             u"Deployment",
             judgeDeployment,
             {ConditionMeaning::wanted(u"Available"), progressing, replicaFailure}},
            {u"apps", u"StatefulSet", judgeStatefulSet},
            {u"apps", u"DaemonSet", judgeDaemonSet},
            {u"apps", u"ReplicaSet", judgeReplicaSet, {replicaFailure}},
            {u"", u"ReplicationController", judgeReplicaSet, {replicaFailure}}};
}

} // namespace Podhatch
