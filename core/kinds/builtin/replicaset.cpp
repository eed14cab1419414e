#include "core/kinds/kinddescription.h"

#include "core/kinds/builtin/workload.h"
#include "core/kinds/podselection.h"

namespace Podhatch {

KindDescription describeReplicaSet()
{
    return {
        .group = u"apps",
        .kind = u"ReplicaSet",
        .standsForPod = true,
        .shortName = u"rs",
        .judge = judgeReplicas,
        .meanings = {ConditionMeaning::unwanted(u"ReplicaFailure")},
        .pods = PodSelection::ownedBy,
        .page = writeWorkloadPage,
        .likelyAction = PageLink::Action::Pods,
    };
}

} // namespace Podhatch
