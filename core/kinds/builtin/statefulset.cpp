#include "core/kinds/kinddescription.h"

#include "core/kinds/builtin/workload.h"
#include "core/kinds/podselection.h"

namespace Podhatch {

namespace {

Verdict judgeStatefulSet(const Observed &set)
{
    PodCounts pods = PodCounts::ofReplicas(set);
    pods.available = set.status[u"availableReplicas"].toInt(pods.ready); // Servers before 1.22 do not count them.
    const int heldBack = set.spec[u"updateStrategy"][u"rollingUpdate"][u"partition"].toInt();
    if (!updatesOnlyOnDelete(set))
        pods.outdated = pods.wanted - heldBack - set.status[u"updatedReplicas"].toInt();
    return unlessPaused(set, judgeCounts(set, pods));
}

} // namespace

KindDescription describeStatefulSet()
{
    return {
        .group = u"apps",
        .kind = u"StatefulSet",
        .standsForPod = true,
        .shortName = u"sts",
        .isRestartable = true,
        .judge = judgeStatefulSet,
        .pods = PodSelection::ownedBy,
        .page = writeWorkloadPage,
        .likelyAction = PageLink::Action::Pods,
    };
}

} // namespace Podhatch
