#include "core/lease/nodelease.h"

#include "core/base/boundedtext.h"
#include "core/base/shellword.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/exec/containerscript.h"
#include "core/exec/debugcontainer.h"
#include "core/exec/execstream.h"
#include "core/lease/helperpod.h"
#include "core/problems/item.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The pod shares the node's processes already, so nsenter has no need to fork, and the shell keeps its process.
constexpr QLatin1String enterNode("nsenter -t 1 -m -u -i -n -- /bin/sh -c ");

// Empty for a role that may not read nodes.
Result<QJsonObject> fetchUsableNode(const ClusterPtr &cluster, const QString &name, const Worker &worker)
{
    if (name.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("The node's name is missing."));
    Result<QJsonObject> node = worker.await(fetchObject({cluster, ResourceKind::nodes(), {}, name}, nullptr));
    if (!node && node.error().kind == Error::Kind::Forbidden)
        return QJsonObject();
    if (!node && node.error().status.reason == "NotFound"_L1)
        return Error(Error::Kind::NotFound, Tr::tr("The cluster has no node %1.").arg(printable(name)));
    if (!node)
        return node;

    const QJsonValue status = node->value(u"status");
    if (status[u"nodeInfo"][u"operatingSystem"] == "windows"_L1)
        return Error(Error::Kind::Rejected,
                     Tr::tr("The node %1 runs Windows, and its helper pod needs Linux.").arg(printable(name)));
    // A kubelet that calls its node not ready is alive, and may start a pod that needs no network plugin.
    if (const QJsonValue ready = conditionIn(status, u"Ready")[u"status"]; ready != "True"_L1 && ready != "False"_L1)
        return Error(Error::Kind::Rejected,
                     Tr::tr("The node %1 is not ready: its kubelet does not report, so it cannot start a helper pod.")
                         .arg(printable(name)),
                     Tr::tr("Reach it another way, such as SSH or your provider's console."));
    return node;
}

// It sets no limits, because they would apply to whatever the user runs on the node.
HelperPod nodeHelper(const QString &name, const QJsonObject &node, const QString &namespaceName, const QString &image)
{
    const QString main = u"shell"_s;
    const QJsonObject mount{{u"name"_s, u"host"_s}, {u"mountPath"_s, u"/host"_s}};
    const QJsonObject volume{{u"name"_s, u"host"_s}, {u"hostPath"_s, QJsonObject{{u"path"_s, u"/"_s}}}};
    const QJsonObject container{{u"name"_s, main},
                                {u"image"_s, image.isEmpty() ? QString(defaultDebugImage) : image},
                                {u"imagePullPolicy"_s, u"IfNotPresent"_s},
                                {u"securityContext"_s, QJsonObject{{u"privileged"_s, true}, {u"runAsUser"_s, 0}}},
                                {u"volumeMounts"_s, QJsonArray{mount}}};
    QJsonObject spec{{u"nodeName"_s, name},
                     {u"tolerations"_s, QJsonArray{QJsonObject{{u"operator"_s, u"Exists"_s}}}},
                     {u"hostPID"_s, true},
                     {u"hostIPC"_s, true},
                     {u"hostNetwork"_s, true},
                     {u"automountServiceAccountToken"_s, false},
                     {u"enableServiceLinks"_s, false},
                     {u"containers"_s, QJsonArray{container}},
                     {u"volumes"_s, QJsonArray{volume}}};
    // Such a node admits only critical pods. On others, a critical pod could push out one of the user's.
    if (conditionIn(node[u"status"], u"DiskPressure")[u"status"] == "True"_L1
        || conditionIn(node[u"status"], u"PIDPressure")[u"status"] == "True"_L1)
        spec.insert(u"priorityClassName", u"system-node-critical"_s);
    return {.namespaceName = namespaceName,
            .purpose = u"node"_s,
            .about = name,
            .spec = spec,
            .container = main,
            .policyAdvice = Tr::tr("A node's helper needs the level \"privileged\". Choose a namespace that has it, as "
                                   "kube-system often does, or ask the administrator for one with the label "
                                   "pod-security.kubernetes.io/enforce=privileged.")};
}

// Finds out whether the helper can enter the node, and settles for the node's files if it cannot.
Result<Done> chooseWayIn(Lease &lease, const ClusterPtr &cluster, const QString &node, const Worker &worker)
{
    constexpr int noNsenter = 42;
    const QString trial = u"command -v nsenter >/dev/null || exit %1; %2: || exit 1"_s.arg(noNsenter).arg(enterNode);
    const ExecRequest request{.container = lease.container, .command = {"sh", "-c", trial.toUtf8()}};
    const Result<ExecOutcome> outcome = worker.await(runToEnd(cluster, request, nullptr));
    if (!outcome)
        return outcome.error();

    const QString script = shellWord(QString::fromUtf8(containerScript(u"nodeshell.sh"_s)));
    if (outcome->status == 0) {
        lease.command = u"exec %1%2 sh node"_s.arg(enterNode, script);
        lease.root = "/host";
        lease.remark =
            Tr::tr("You are root on the node %1, through the pod %2 in %3.")
                .arg(printable(node), printable(lease.container.pod), printable(lease.container.namespaceName));
        return Done();
    }
    lease.command = u"exec sh -c %1 sh helper"_s.arg(script);
    const QString cause = outcome->status == noNsenter
                            ? Tr::tr("The image has no nsenter to enter %1 with, so this is the helper pod's shell.")
                            : Tr::tr("No shell of %1 could be started, so this is the helper pod's.");
    lease.remark = cause.arg(printable(node)) + u' '
                 + Tr::tr("It shares the node's processes and network, and has the node's files under /host.");
    return Done();
}

Result<LeasePtr> startNodeHelper(const Permit &permit, const QString &name, const QString &namespaceName,
                                 const QString &image, const Worker &worker)
{
    const Result<QJsonObject> node = fetchUsableNode(permit.cluster(), name, worker);
    if (!node)
        return node.error();
    Result<LeasePtr> lease = startHelper(permit, nodeHelper(name, *node, namespaceName, image), worker);
    if (lease) {
        (*lease)->node = name;
        return lease;
    }
    Error error = lease.error();
    if (const QJsonValue ready = conditionIn(node->value(u"status"), u"Ready");
        ready[u"status"] == "False"_L1 && error.kind == Error::Kind::Rejected)
        error.message +=
            u' '
            + sentence(Tr::tr("The node is not ready: %1").arg(printable(bounded(ready[u"message"].toString(), 300))));
    return error;
}

Result<LeasePtr> leaseNode(const Permit &permit, const QString &name, const QString &namespaceName,
                           const QString &image, const Worker &worker)
{
    Result<LeasePtr> lease = startNodeHelper(permit, name, namespaceName, image, worker);
    const Result<Done> chosen = lease ? chooseWayIn(**lease, permit.cluster(), name, worker) : Done();
    return chosen ? lease : chosen.error();
}

} // namespace

Result<LeasePtr> leaseNodeFiles(const ObjectRef &node, const LeaseTerms &terms, const Worker &worker)
{
    const QString name = printable(node.name);
    const Result<Permit> permit =
        terms.permitHelper(Tr::tr("The files of the node %1 are reached through a privileged helper pod.").arg(name));
    if (!permit)
        return permit.error();
    terms.announce(Tr::tr("Starting a privileged helper pod on %1…").arg(name));
    Result<LeasePtr> lease = startNodeHelper(*permit, node.name, terms.leave.namespaceName, terms.leave.image, worker);
    if (lease) {
        (*lease)->root = "/host";
        (*lease)->remark = Tr::tr("Helper pod in %1, as root").arg(printable(terms.leave.namespaceName));
    }
    return lease;
}

LeaseOffer nodeLease(const Permit &permit, const QString &node, const QString &namespaceName, const QString &image)
{
    return {u"node/%1"_s.arg(printable(node)), Tr::tr("Starting a helper pod on %1…").arg(printable(node)),
            [=](QObject *owner) {
                return runOnWorker<LeasePtr>(
                    owner, [=](Worker &worker) { return leaseNode(permit, node, namespaceName, image, worker); });
            }};
}

} // namespace Podhatch
