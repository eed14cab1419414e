#include "core/kinds/kinddescription.h"

#include "core/kinds/builtin/workload.h"
#include "core/kinds/podselection.h"

#include <algorithm>

namespace Podhatch {

namespace {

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
    return unlessPaused(deployment, judgeCounts(deployment, pods));
}

PodSelection podsOfDeployment(const QJsonObject &deployment)
{
    PodSelection pods = PodSelection::ownedBy(deployment);
    pods.between = ResourceKind::replicaSets();
    return pods;
}

} // namespace

KindDescription describeDeployment()
{
    return {
        .group = u"apps",
        .kind = u"Deployment",
        .standsForPod = true,
        .shortName = u"deploy",
        .isRestartable = true,
        .judge = judgeDeployment,
        .meanings =
            {ConditionMeaning::wanted(u"Available"),
             {u"Progressing", Health::Good, Health::Bad, Health::Unknown, {{u"DeploymentPaused", Health::Done}}},
             ConditionMeaning::unwanted(u"ReplicaFailure")},
        .pods = podsOfDeployment,
        .page = writeWorkloadPage,
        .likelyAction = PageLink::Action::Pods,
    };
}

} // namespace Podhatch
