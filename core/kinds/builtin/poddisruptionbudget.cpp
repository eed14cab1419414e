#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"

namespace Podhatch {

namespace {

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

KindDescription describePodDisruptionBudget()
{
    return {
        .group = u"policy",
        .kind = u"PodDisruptionBudget",
        .judge = judgeDisruptionBudget,
        .meanings =
            {{u"DisruptionAllowed", Health::Good, Health::Unknown, Health::Unknown, {{u"SyncFailed", Health::Bad}}}},
    };
}

} // namespace Podhatch
