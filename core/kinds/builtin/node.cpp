#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/podselection.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Verdict judgeNode(const Observed &node)
{
    if (const std::optional<Verdict> trouble = node.worstCondition())
        return *trouble;
    if (!node.condition(u"Ready").isTrue())
        return {};
    if (node.spec[u"unschedulable"].toBool())
        return {Health::Done, Tr::tr("It is cordoned, so it takes no new pods.")};
    return {Health::Good};
}

QList<ConditionMeaning> meaningsForNodes()
{
    // Ready becomes Unknown when the kubelet falls silent.
    QList<ConditionMeaning> meanings{{u"Ready", Health::Good, Health::Bad, Health::Bad}};
    for (const char16_t *type : {u"MemoryPressure", u"DiskPressure", u"PIDPressure"})
        meanings.append(ConditionMeaning::unwanted(type, Health::Waiting));
    meanings.append(ConditionMeaning::unwanted(u"NetworkUnavailable"));
    // From the node problem detector.
    for (const char16_t *type :
         {u"KernelDeadlock", u"ReadonlyFilesystem", u"CorruptDockerOverlay2", u"FilesystemCorruptionProblem",
          u"XfsShutdown", u"CperHardwareErrorFatal", u"ContainerRuntimeUnhealthy", u"ContainerRuntimeProblem",
          u"KubeletUnhealthy", u"KubeletProblem", u"KubeProxyUnhealthy"})
        meanings.append(ConditionMeaning::unwanted(type));
    for (const char16_t *type : {u"FrequentKubeletRestart", u"FrequentContainerdRestart", u"FrequentDockerRestart",
                                 u"FrequentUnregisterNetDevice", u"NTPProblem"})
        meanings.append(ConditionMeaning::unwanted(type, Health::Waiting));
    // From the node monitoring agent of EKS.
    for (const char16_t *type :
         {u"KernelReady", u"ContainerRuntimeReady", u"NetworkingReady", u"StorageReady", u"AcceleratedHardwareReady"})
        meanings.append(ConditionMeaning::wanted(type, Health::Bad));
    return meanings;
}

PodSelection podsOnNode(const QJsonObject &node)
{
    return {.fieldSelector = "spec.nodeName="_L1 + node[u"metadata"][u"name"].toString()};
}

} // namespace

KindDescription describeNode()
{
    return {
        .group = u"",
        .kind = u"Node",
        .judge = judgeNode,
        .meanings = meaningsForNodes(),
        .pods = podsOnNode,
        .replacesPods = Replacement::Never, // It controls the mirrors of its static pods.
        .hasEventsByName = true,            // The kubelet puts the name where the controllers put the UID.
    };
}

} // namespace Podhatch
