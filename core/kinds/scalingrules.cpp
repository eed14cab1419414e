#include "core/kinds/rules.h"

#include "core/base/tr.h"

namespace Podhatch {

namespace {

Verdict judgeAutoscaler(const Observed &autoscaler)
{
    if (const std::optional<Verdict> lag = autoscaler.lag())
        return *lag;
    if (const std::optional<Verdict> trouble = autoscaler.worstCondition())
        return *trouble;
    const Condition active = autoscaler.condition(u"ScalingActive");
    return active.health == Health::Done ? verdictFrom(active) : Verdict{active.health};
}

Verdict judgeDisruptionBudget(const Observed &budget)
{
    if (!budget.status[u"observedGeneration"].isDouble())
        return {};
    if (const std::optional<Verdict> lag = budget.lag())
        return *lag;
    if (const std::optional<Verdict> trouble = budget.worstCondition())
        return *trouble;
    if (budget.status[u"expectedPods"].toInt() == 0)
        return {Health::Done, Tr::tr("It covers no pods.")};
    const int healthy = budget.status[u"currentHealthy"].toInt();
    const int wanted = budget.status[u"desiredHealthy"].toInt();
    if (healthy < wanted)
        return {Health::Waiting,
                Tr::tr("Pods that are healthy: %1 of the %2 that it asks for.").arg(healthy).arg(wanted)};
    return {Health::Good};
}

} // namespace

QList<KindRule> scalingRules()
{
    // An autoscaler rests when its workload is scaled to zero, and at its minimum when there is little to do.
    return {{u"autoscaling",
             u"HorizontalPodAutoscaler",
             judgeAutoscaler,
             {ConditionMeaning::wanted(u"AbleToScale", Health::Bad),
              {u"ScalingActive", Health::Good, Health::Bad, Health::Unknown, {{u"ScalingDisabled", Health::Done}}},
              {u"ScalingLimited",
               Health::Waiting,
               Health::Good,
               Health::Unknown,
               {{u"TooFewReplicas", Health::Done}, {u"ScaleDownLimit", Health::Done}}}}},
            {u"policy",
             u"PodDisruptionBudget",
             judgeDisruptionBudget,
             {{u"DisruptionAllowed", Health::Good, Health::Unknown, Health::Unknown, {{u"SyncFailed", Health::Bad}}}}}};
}

} // namespace Podhatch
