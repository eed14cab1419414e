#include "core/kinds/kinddescription.h"

#include "core/kinds/builtin/podpage.h"
#include "core/kinds/podtrouble.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The reasons that the kubelet and the runtimes give for a container that has failed or cannot start.
bool isFailure(QStringView reason)
{
    static const QList<QStringView> failures{u"CrashLoopBackOff",
                                             u"Error",
                                             u"OOMKilled",
                                             u"ImagePullBackOff",
                                             u"ErrImagePull",
                                             u"ErrImageNeverPull",
                                             u"InvalidImageName",
                                             u"ImageInspectError",
                                             u"RegistryUnavailable",
                                             u"SignatureValidationFailed",
                                             u"CreateContainerConfigError",
                                             u"CreateContainerError",
                                             u"RunContainerError",
                                             u"StartError",
                                             u"ContainerCannotRun",
                                             u"PreCreateHookError",
                                             u"PreStartHookError",
                                             u"PostStartHookError",
                                             u"ContainerStatusUnknown",
                                             u"DeadlineExceeded",
                                             u"Evicted",
                                             u"NodeLost",
                                             u"Unknown",
                                             u"Failed"};
    return failures.contains(reason) || reason.startsWith(u"ExitCode:") || reason.startsWith(u"Signal:");
}

// `state` is a word of the STATUS column. The pod has not ended.
Health healthOfLivePod(QStringView state, bool isReady)
{
    if (state == u"Running")
        return isReady ? Health::Good : Health::Waiting;
    if (state.startsWith(u"Init:"))
        state = state.sliced(5);
    return isFailure(state) ? Health::Bad : Health::Waiting;
}

bool isShortShare(QStringView share) // "1/2"
{
    const qsizetype slash = share.indexOf(u'/');
    return slash > 0 && share.first(slash) != share.sliced(slash + 1);
}

// The row of a pod that has ended says so itself, and does not come here.
Health judgePodRow(const KindDescription::Cells &cell)
{
    const QStringView state = cell(u"Status");
    if (state.isEmpty())
        return Health::Unknown;
    return healthOfLivePod(state, !isShortShare(cell(u"Ready")) && !isShortShare(cell(u"Readiness Gates")));
}

// As in the STATUS column, the first container that is not running speaks for the pod.
QString stateOfPod(const Observed &pod)
{
    if (pod.json[u"metadata"][u"deletionTimestamp"].isString())
        return pod.status[u"reason"] == "NodeLost"_L1 ? u"Unknown"_s : u"Terminating"_s;
    QJsonArray containers = pod.status[u"initContainerStatuses"].toArray();
    for (const QJsonValue container : pod.status[u"containerStatuses"].toArray())
        containers.append(container);
    for (const QJsonValue container : std::as_const(containers)) {
        if (const QJsonValue waiting = container[u"state"][u"waiting"]; waiting[u"reason"].isString())
            return waiting[u"reason"].toString();
        if (const QJsonValue ended = container[u"state"][u"terminated"]; ended[u"exitCode"].toInt() != 0)
            return ended[u"reason"].toString(u"Error"_s);
    }
    return pod.status[u"reason"].toString(pod.status[u"phase"].toString());
}

Verdict judgePod(const Observed &pod)
{
    if (pod.status[u"phase"] == "Succeeded"_L1)
        return {Health::Done};
    if (pod.status[u"phase"] == "Failed"_L1)
        return {Health::Bad};
    return {healthOfLivePod(stateOfPod(pod), pod.condition(u"Ready").isTrue())};
}

// The kubelet knows a static pod by a UID of its own, and the controllers by that of its mirror.
QString uidOfStaticPod(const QJsonObject &pod)
{
    return pod[u"metadata"][u"annotations"][u"kubernetes.io/config.mirror"].toString();
}

} // namespace

KindDescription describePod()
{
    return {
        .group = u"",
        .kind = u"Pod",
        .judge = judgePod,
        .meanings = {ConditionMeaning::wanted(u"PodScheduled"), ConditionMeaning::wanted(u"PodReadyToStartContainers"),
                     ConditionMeaning::wanted(u"Initialized"), ConditionMeaning::wanted(u"ContainersReady"),
                     ConditionMeaning::wanted(u"Ready"),
                     ConditionMeaning::unwanted(u"DisruptionTarget", Health::Waiting),
                     ConditionMeaning::unwanted(u"PodResizePending", Health::Waiting),
                     ConditionMeaning::unwanted(u"PodResizeInProgress", Health::Waiting)},
        .judgeRow = judgePodRow,
        .troubles = whyNotReady,
        .otherUid = uidOfStaticPod,
        .page = writePodPage,
        .likelyAction = PageLink::Action::Shell,
    };
}

} // namespace Podhatch
