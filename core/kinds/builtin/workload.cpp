#include "core/kinds/builtin/workload.h"

#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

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

Verdict judgeReplicas(const Observed &workload)
{
    return judgeCounts(workload, PodCounts::ofReplicas(workload));
}

} // namespace Podhatch
