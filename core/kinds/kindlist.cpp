#include "core/kinds/kindlist.h"

// Declares the function that describes a kind, and adds what it gives. So a kind needs no header, only its line here.
#define ADD_KIND(function)                                                                                             \
    do {                                                                                                               \
        extern KindDescription function();                                                                             \
        kinds.append(function());                                                                                      \
    } while (false)

namespace Podhatch {

// Not in an unnamed namespace, where the functions would be declared too.
static QList<KindDescription> listKinds()
{
    QList<KindDescription> kinds;
    ADD_KIND(describePod);
    ADD_KIND(describeService);
    ADD_KIND(describeReplicationController);
    ADD_KIND(describeDeployment);
    ADD_KIND(describeStatefulSet);
    ADD_KIND(describeDaemonSet);
    ADD_KIND(describeReplicaSet);
    ADD_KIND(describeJob);
    ADD_KIND(describeCronJob);
    ADD_KIND(describeNode);
    ADD_KIND(describeEvent);
    ADD_KIND(describeNewerEvent);
    ADD_KIND(describeNamespace);
    ADD_KIND(describeIngress);
    ADD_KIND(describeHttpRoute);
    ADD_KIND(describeConfigMap);
    ADD_KIND(describeSecret);
    ADD_KIND(describeServiceAccount);
    ADD_KIND(describeRole);
    ADD_KIND(describeClusterRole);
    ADD_KIND(describeServiceCIDR);
    ADD_KIND(describePersistentVolumeClaim);
    ADD_KIND(describePersistentVolume);
    ADD_KIND(describeVolumeAttachment);
    ADD_KIND(describeHorizontalPodAutoscaler);
    ADD_KIND(describePodDisruptionBudget);
    ADD_KIND(describeCustomResourceDefinition);
    ADD_KIND(describeAPIService);
    ADD_KIND(describeFlowSchema);
    ADD_KIND(describeCertificateSigningRequest);
    ADD_KIND(describeComponentStatus);
    return kinds;
}

const QList<KindDescription> &describedKinds()
{
    static const QList<KindDescription> kinds = listKinds();
    return kinds;
}

} // namespace Podhatch

#undef ADD_KIND
