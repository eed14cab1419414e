#include "tests/support/ownnode.h"

#include "core/base/text.h"
#include "tests/support/lab.h"

using namespace Qt::StringLiterals;

namespace Podhatch::Lab {

OwnNode::OwnNode(const OwnNamespace &space)
    : name("spare-"_L1 + QLatin1String(randomToken(4)))
    , m_space(space)
{
    space.create({u"{apiVersion: v1, kind: Node, metadata: {name: %1}, "
                  u"spec: {taints: [{key: spare, effect: NoSchedule}]}}"_s.arg(name)});
    // As a controller, a ConfigMap replaces nothing, so a test decides which pods there are.
    m_ownerUid = space.kubectl(u"create configmap %1 -o jsonpath={.metadata.uid}"_s.arg(name));
}

OwnNode::~OwnNode()
{
    kubectl({u"delete"_s, u"node"_s, name});
    for (const QString &pod : pods())
        kubectl({u"-n"_s, m_space.name, u"patch"_s, u"pod"_s, pod, uR"(-p={"metadata":{"finalizers":null}})"_s});
    kubectl({u"-n"_s, m_space.name, u"delete"_s, u"pods"_s, "--field-selector=spec.nodeName="_L1 + name, u"--force"_s,
             u"--wait=false"_s});
}

void OwnNode::addPod(const QString &podName, bool isManaged, const QString &specFields,
                     const QString &metadataFields) const
{
    const QString owner =
        isManaged ? u"{apiVersion: v1, kind: ConfigMap, name: %1, uid: %2, controller: true}"_s.arg(name, m_ownerUid)
                  : QString();
    const QString grace =
        specFields.contains("terminationGracePeriodSeconds"_L1) ? QString() : u"terminationGracePeriodSeconds: 0,"_s;
    m_space.create({u"{apiVersion: v1, kind: Pod, metadata: {name: %1, labels: {app: %1}, ownerReferences: [%2], %3}, "
                    u"spec: {nodeName: %4, containers: [{name: main, image: none}], %5 %6}}"_s.arg(
                        podName, owner, metadataFields, name, grace, specFields)});
    m_space.kubectl(
        uR"(patch pod %1 --subresource status -p )"
        uR"({"status":{"phase":"Running","conditions":[{"type":"Ready","status":"True"}]}})"_s.arg(podName));
}

void OwnNode::addDaemonPod() const
{
    m_space.create(
        {u"{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent-%1}, spec: {selector: {matchLabels: "
         u"{agent: %1}}, template: {metadata: {labels: {agent: %1}}, spec: {nodeName: %1, tolerations: "
         u"[{operator: Exists}], terminationGracePeriodSeconds: 0, containers: [{name: main, image: none}]}}}}"_s.arg(
             name)});
    if (!QTest::qWaitFor([this] { return !pods().filter(u"agent-"_s).isEmpty(); }, patience))
        qFatal("The DaemonSet made no pod");
}

void OwnNode::addBudget(const QString &podName) const
{
    m_space.kubectl(u"create pdb keep-%1 --selector app=%1 --min-available 1"_s.arg(podName));
    m_space.kubectl(u"wait pdb/keep-%1 --for jsonpath={.status.currentHealthy}=1"_s.arg(podName));
}

QStringList OwnNode::pods() const
{
    return m_space
        .kubectl(u"get pods --field-selector spec.nodeName=%1 -o jsonpath={.items[*].metadata.name}"_s.arg(name))
        .split(u' ', Qt::SkipEmptyParts);
}

bool OwnNode::isCordoned() const
{
    return m_space.kubectl(u"get node %1 -o jsonpath={.spec.unschedulable}"_s.arg(name)) == "true"_L1;
}

} // namespace Podhatch::Lab
