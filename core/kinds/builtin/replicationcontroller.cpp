#include "core/kinds/kinddescription.h"

#include "core/kinds/builtin/workload.h"
#include "core/kinds/podselection.h"

namespace Podhatch {

KindDescription describeReplicationController()
{
    return {
        .group = u"",
        .kind = u"ReplicationController",
        .standsForPod = true,
        .shortName = u"rc",
        .judge = judgeReplicas,
        .meanings = {ConditionMeaning::unwanted(u"ReplicaFailure")},
        .pods = PodSelection::ownedBy,
        .page = writeWorkloadPage,
        .likelyAction = PageLink::Action::Pods,
    };
}

} // namespace Podhatch
