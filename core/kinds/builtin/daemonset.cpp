#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/builtin/workload.h"
#include "core/kinds/podselection.h"

namespace Podhatch {

namespace {

Verdict judgeDaemonSet(const Observed &set)
{
    if (!set.status[u"observedGeneration"].isDouble())
        return {Health::Waiting, Tr::tr("Its controller has not acted on it yet.")};
    const auto count = [&set](QStringView name) { return set.status[name].toInt(); };
    PodCounts pods{count(u"desiredNumberScheduled"), count(u"currentNumberScheduled"), count(u"numberReady"),
                   count(u"numberAvailable")};
    if (!updatesOnlyOnDelete(set))
        pods.outdated = pods.wanted - count(u"updatedNumberScheduled");
    return unlessPaused(set, judgeCounts(set, pods));
}

} // namespace

KindDescription describeDaemonSet()
{
    return {
        .group = u"apps",
        .kind = u"DaemonSet",
        .standsForPod = true,
        .shortName = u"ds",
        .isRestartable = true,
        .judge = judgeDaemonSet,
        .pods = PodSelection::ownedBy,
        .replacesPods = Replacement::OnSameNode,
        .page = writeWorkloadPage,
        .likelyAction = PageLink::Action::Pods,
    };
}

} // namespace Podhatch
