#include "core/kinds/pod.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/apicall.h"
#include "core/cluster/objectref.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QJsonObject statusOf(const QString &container, const QJsonArray &statuses)
{
    for (const auto &entry : statuses) {
        if (const QJsonObject status = entry.toObject(); status[u"name"] == container)
            return status;
    }
    return {};
}

Pod::Container containerFrom(const QJsonObject &spec, const QJsonArray &statuses, const QJsonObject &podSecurity)
{
    Pod::Container container{spec[u"name"].toString()};
    const QJsonObject status = statusOf(container.name, statuses);
    container.spec = spec;
    container.status = status;
    const QJsonValue state = status[u"state"];
    const QString waiting = state[u"waiting"][u"reason"].toString();
    if (state[u"running"].isObject())
        container.state = u"running"_s;
    else if (!waiting.isEmpty())
        container.state = printable(waiting);
    else
        container.state = printable(state[u"terminated"][u"reason"].toString(Tr::tr("not started")));
    container.hasFailed = state[u"terminated"].isObject() || waiting.contains("Err"_L1)
                       || waiting.contains("BackOff"_L1) || waiting.startsWith("Invalid"_L1);
    for (const auto &mount : spec[u"volumeMounts"].toArray())
        container.mounts.append(mount.toObject().value(u"mountPath").toString().toUtf8());
    container.hasInput = spec[u"stdin"].toBool();
    container.hasTerminal = spec[u"tty"].toBool();
    container.target = spec[u"targetContainerName"].toString();

    container.securityContext = spec[u"securityContext"].toObject();
    const auto setting = [&](QStringView key) {
        return container.securityContext.contains(key) ? container.securityContext.value(key) : podSecurity[key];
    };
    container.mustNotBeRoot = setting(u"runAsNonRoot").toBool();
    for (const auto &[key, reported] : {std::pair(u"runAsUser", u"uid"), std::pair(u"runAsGroup", u"gid")}) {
        const QJsonValue actual = status[u"user"][u"linux"][QStringView(reported)];
        if (const QJsonValue id = actual.isDouble() ? actual : setting(key); id.isDouble())
            container.runsAs.insert(QStringView(key), id);
    }
    return container;
}

} // namespace

Pod Pod::fromJson(const QJsonObject &json)
{
    Pod pod;
    pod.namespaceName = json[u"metadata"][u"namespace"].toString();
    pod.name = json[u"metadata"][u"name"].toString();
    pod.uid = json[u"metadata"][u"uid"].toString();
    pod.sharesProcesses = json[u"spec"][u"shareProcessNamespace"].toBool() || json[u"spec"][u"hostPID"].toBool();
    pod.phase = json[u"status"][u"phase"].toString();
    pod.isLeaving = json[u"metadata"][u"deletionTimestamp"].isString();
    pod.isOnRecentNode = json[u"status"][u"hostIPs"].isArray();
    for (const QJsonValue condition : json[u"status"][u"conditions"].toArray())
        pod.isReady |= condition[u"type"] == "Ready"_L1 && condition[u"status"] == "True"_L1;
    qsizetype initCount = 0;
    const QString annotated = json[u"metadata"][u"annotations"][u"kubectl.kubernetes.io/default-container"].toString();
    for (const QString &kind : {u"container"_s, u"initContainer"_s, u"ephemeralContainer"_s}) {
        const QJsonArray statuses = json[u"status"][QString(kind + "Statuses"_L1)].toArray();
        for (const auto &spec : json[u"spec"][QString(kind + u's')].toArray()) {
            Container container =
                containerFrom(spec.toObject(), statuses, json[u"spec"][u"securityContext"].toObject());
            if (kind == "initContainer"_L1) {
                container.role = spec.toObject().value(u"restartPolicy") == "Always"_L1 ? Container::Role::Sidecar
                                                                                        : Container::Role::Init;
                pod.everyContainer.insert(initCount++, container);
            } else {
                container.role = kind == "container"_L1 ? Container::Role::Ordinary : Container::Role::Ephemeral;
                pod.everyContainer.append(container);
            }
            if (!container.target.isEmpty() && container.name.startsWith(Pod::debuggerPrefix))
                pod.debuggers.append(container);
            if (kind != "container"_L1 && !container.isRunning())
                continue;
            if (pod.containers.isEmpty() || container.name == annotated)
                pod.defaultContainer = container.name;
            pod.containers.append(container);
        }
    }
    return pod;
}

QString Pod::Container::instance() const
{
    return status[u"containerID"].toString(status[u"lastState"][u"terminated"][u"containerID"].toString());
}

bool Pod::willNotRunAgain(const Container &container) const
{
    const QJsonValue ended = container.status[u"state"][u"terminated"];
    return hasEnded()
        || (ended.isObject()
            && (container.role == Container::Role::Ephemeral
                || (container.role == Container::Role::Init && ended[u"exitCode"] == 0)));
}

QString ContainerRef::text() const
{
    return printable(container.isEmpty() ? pod : QString(pod + u'/' + container));
}

QString ContainerRef::textIn(const ContextId &context) const
{
    return u"%1 · %2"_s.arg(text(), printable(context.name));
}

QString ContainerRef::settingsKey(const ContextId &context) const
{
    return context.key() + namespaceName + u'/' + container;
}

Job<Pod> *Pod::fetch(const ClusterPtr &cluster, const QString &namespaceName, const QString &name, QObject *owner)
{
    auto *job = new Job<Pod>(owner);
    fetchObject(ObjectRef::pod(cluster, namespaceName, name), job)->thenOrFail(job, [job](const QJsonObject &json) {
        job->finish(json[u"kind"] == "Pod"_L1 ? Result(fromJson(json)) : notKubernetes());
    });
    return job;
}

const Pod::Container *Pod::find(const QString &container) const
{
    const auto found =
        std::ranges::find(containers, container.isEmpty() ? defaultContainer : container, &Container::name);
    return found == containers.end() ? nullptr : &*found;
}

QString Pod::debuggerFor(const QString &container) const
{
    for (auto debugger = debuggers.crbegin(); debugger != debuggers.crend(); ++debugger) {
        if (debugger->isRunning() && debugger->target == container)
            return debugger->name;
    }
    return {};
}

Result<ContainerRef> Pod::choose(const QString &wanted) const
{
    const ContainerRef chosen{namespaceName, name, wanted.isEmpty() ? defaultContainer : wanted};
    QStringList names;
    for (const Container &container : containers) {
        names.append(printable(container.name));
        if (container.name != chosen.container)
            continue;
        if (container.isRunning())
            return chosen;
        return Error(Error::Kind::Rejected, Tr::tr("The container %1 is not running (%2; the pod is %3).")
                                                .arg(chosen.text(), container.state, printable(phase)));
    }
    return Error(
        Error::Kind::NotFound,
        Tr::tr("The pod %1 has no running container \"%2\".").arg(printable(name), printable(chosen.container)),
        Tr::tr("It has: %1.").arg(names.join(", "_L1)));
}

Job<ContainerRef> *resolveContainer(const ClusterPtr &cluster, const ContainerRef &wanted, QObject *owner)
{
    auto *job = new Job<ContainerRef>(owner);
    Pod::fetch(cluster, wanted.namespaceName, wanted.pod, job)->then([job, wanted](const Result<Pod> &pod) {
        if (pod)
            job->finish(pod->choose(wanted.container));
        else
            job->finish(pod.error().kind == Error::Kind::Forbidden ? Result(wanted) : pod.error());
    });
    return job;
}

} // namespace Podhatch
