#include "core/kinds/podtrouble.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/cellmeaning.h"
#include "core/kinds/pod.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString quotedMessage(const QJsonValue &holder)
{
    const QString message = holder[u"message"].toString().trimmed();
    return message.isEmpty() ? QString() : u' ' + sentence(printable(message.left(600)));
}

QString whyItEnded(const Pod::Container &container, const QJsonValue &terminated)
{
    const int status = terminated[u"exitCode"].toInt();
    const QString limit = container.spec[u"resources"][u"limits"][u"memory"].toString();
    if (terminated[u"reason"] == "OOMKilled"_L1)
        return limit.isEmpty()
                 ? Tr::tr("It was killed for lack of memory.")
                 : Tr::tr("It was killed for using more than its memory limit of %1.").arg(printable(limit));
    if (terminated[u"reason"] == "StartError"_L1 || terminated[u"reason"] == "ContainerCannotRun"_L1)
        return Tr::tr("Its command could not be started.") + quotedMessage(terminated);
    if (status == 0)
        return Tr::tr("Its command ends without an error, but this pod expects it to keep running.");
    if ((status == 137 || status == 143)
        && (container.spec.contains(u"livenessProbe") || container.spec.contains(u"startupProbe")))
        return Tr::tr(
            "It was stopped from outside, as happens when its liveness or startup probe fails; see the events.");
    return Tr::tr("It last ended with exit status %1; its log should say why.").arg(status) + quotedMessage(terminated);
}

QString troubleOf(const Pod::Container &container)
{
    const QJsonValue waiting = container.status[u"state"][u"waiting"];
    const QJsonValue ended = container.status[u"state"][u"terminated"];
    const QString reason = waiting[u"reason"].toString();
    const bool isInit = container.role == Pod::Container::Role::Init;
    const QString name =
        (isInit ? Tr::tr("The init container \"%1\"") : Tr::tr("The container \"%1\"")).arg(printable(container.name));

    if (reason == "CrashLoopBackOff"_L1
        || (ended.isObject() && container.restarts() > 0 && !(isInit && ended[u"exitCode"] == 0)))
        return Tr::tr("%1 keeps stopping (restarts: %2), and Kubernetes waits longer before each new start. %3")
            .arg(name, QString::number(container.restarts()),
                 whyItEnded(container, ended.isObject() ? ended : container.status[u"lastState"][u"terminated"]));
    if (ended.isObject())
        return ended[u"exitCode"] == 0 ? QString()
                                       : Tr::tr("%1 has stopped. %2").arg(name, whyItEnded(container, ended));
    if (reason.contains("Image"_L1))
        return Tr::tr("%1 cannot get its image, %2. Check the name, the tag and the pull secret.")
                   .arg(name, printable(container.spec[u"image"].toString()))
             + quotedMessage(waiting);
    if (reason == "CreateContainerConfigError"_L1)
        return Tr::tr("%1 needs a setting that is missing or wrong.").arg(name) + quotedMessage(waiting);
    if (reason == "ContainerCreating"_L1)
        return Tr::tr("%1 is being set up. If that lasts, the events say what it waits for: an image, a volume or the "
                      "network.")
            .arg(name);
    if (waiting.isObject())
        return reason == "PodInitializing"_L1
                 ? QString()
                 : Tr::tr("%1 cannot start (%2).").arg(name, printable(reason)) + quotedMessage(waiting);
    if (isInit && container.isRunning())
        return Tr::tr("%1 is still at work, and the others start after it.").arg(name);
    if (!container.isRunning() || container.status[u"ready"].toBool())
        return {};
    if (container.spec.contains(u"startupProbe") && !container.status[u"started"].toBool())
        return Tr::tr("%1 runs, but its startup probe (%2) has not passed yet.")
            .arg(name, printable(probeText(container.spec[u"startupProbe"])));
    return container.spec.contains(u"readinessProbe")
             ? Tr::tr("%1 runs, but its readiness probe (%2) does not pass.")
                   .arg(name, printable(probeText(container.spec[u"readinessProbe"])))
             : QString();
}

} // namespace

QString probeText(const QJsonValue &probe)
{
    const auto port = [](const QJsonValue &action) { return action[u"port"].toVariant().toString(); };
    if (const QJsonValue get = probe[u"httpGet"]; get.isObject())
        return Tr::tr("GET %1 on port %2").arg(get[u"path"].toString(u"/"_s), port(get));
    if (probe[u"exec"].isObject())
        return probe[u"exec"][u"command"].toVariant().toStringList().join(u' ').left(200);
    return Tr::tr("a connection to port %1")
        .arg(port(probe[u"grpc"].isObject() ? probe[u"grpc"] : probe[u"tcpSocket"]));
}

QString describeTermination(const QJsonValue &terminated)
{
    const QString age = ageOf(terminated[u"finishedAt"]);
    return Tr::tr("exit status %1 (%2)")
               .arg(terminated[u"exitCode"].toInt())
               .arg(printable(terminated[u"reason"].toString()))
         + (age.isEmpty() ? QString() : Tr::tr(", %1 ago").arg(age));
}

QStringList whyNotReady(const QJsonObject &json)
{
    const Pod pod = Pod::fromJson(json);
    const QJsonValue status = json[u"status"];
    if (json[u"metadata"][u"deletionTimestamp"].isString()) {
        const QStringList finalizers = json[u"metadata"][u"finalizers"].toVariant().toStringList();
        return {finalizers.isEmpty()
                    ? Tr::tr("The pod is being deleted, and its containers have been asked to stop.")
                    : Tr::tr("The pod is being deleted, and waits for: %1.").arg(printable(finalizers.join(", "_L1)))};
    }
    if (pod.isReady || pod.phase == "Succeeded"_L1)
        return {};
    if (status[u"reason"].isString())
        return {Tr::tr("Its node has given the pod up (%1).").arg(printable(status[u"reason"].toString()))
                + quotedMessage(status)};

    QHash<QString, QJsonValue> conditions;
    for (const QJsonValue condition : status[u"conditions"].toArray())
        conditions.insert(condition[u"type"].toString(), condition);
    if (!json[u"spec"][u"nodeName"].isString()) {
        const QJsonValue scheduling = conditions.value(u"PodScheduled"_s);
        return {scheduling[u"reason"] == "Unschedulable"_L1
                    ? Tr::tr("No node can take the pod.") + quotedMessage(scheduling)
                    : Tr::tr("The pod has not been given a node yet.") + quotedMessage(scheduling)};
    }
    QStringList troubles;
    for (const Pod::Container &container : pod.everyContainer) {
        if (container.role != Pod::Container::Role::Ephemeral)
            troubles.append(troubleOf(container));
    }
    for (const QJsonValue gate : json[u"spec"][u"readinessGates"].toArray()) {
        if (const QString type = gate[u"conditionType"].toString(); conditions.value(type)[u"status"] != "True"_L1)
            troubles.append(Tr::tr("It waits for the readiness gate %1.").arg(printable(type)));
    }
    troubles.removeAll(QString());
    if (troubles.isEmpty())
        troubles.append(
            Tr::tr("Its node, %1, has not reported it as ready.").arg(printable(json[u"spec"][u"nodeName"].toString()))
            + quotedMessage(conditions.value(u"Ready"_s)));
    return troubles;
}

} // namespace Podhatch
