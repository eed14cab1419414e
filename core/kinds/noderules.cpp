#include "core/kinds/rules.h"

#include "core/base/tr.h"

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

} // namespace

QList<KindRule> nodeRules()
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
    return {{u"", u"Node", judgeNode, meanings}};
}

} // namespace Podhatch
