#include "core/api/pod.h"

#include "core/api/apicall.h"
#include "core/api/resourcequery.h"
#include "core/base/text.h"
#include "core/base/tr.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString stateOf(const QString &container, const QJsonArray &statuses)
{
    for (const auto &entry : statuses) {
        const QJsonObject status = entry.toObject();
        if (status[u"name"] != container)
            continue;
        const QJsonValue state = status[u"state"];
        if (state[u"running"].isObject())
            return u"running"_s;
        return printable(
            state[u"waiting"][u"reason"].toString(state[u"terminated"][u"reason"].toString(Tr::tr("not started"))));
    }
    return Tr::tr("not started");
}

Pod podFrom(const QJsonObject &json)
{
    Pod pod;
    pod.namespaceName = json[u"metadata"][u"namespace"].toString();
    pod.name = json[u"metadata"][u"name"].toString();
    pod.phase = json[u"status"][u"phase"].toString();
    const QString annotated = json[u"metadata"][u"annotations"][u"kubectl.kubernetes.io/default-container"].toString();
    for (const QString &kind : {u"container"_s, u"initContainer"_s, u"ephemeralContainer"_s}) {
        const QJsonArray statuses = json[u"status"][QString(kind + "Statuses"_L1)].toArray();
        for (const auto &spec : json[u"spec"][QString(kind + u's')].toArray()) {
            const QString name = spec.toObject()[u"name"].toString();
            const Pod::Container container{name, stateOf(name, statuses)};
            if (kind != "container"_L1 && !container.isRunning())
                continue;
            if (pod.containers.isEmpty() || name == annotated)
                pod.defaultContainer = name;
            pod.containers.append(container);
        }
    }
    return pod;
}

} // namespace

QString ContainerRef::text() const
{
    return printable(container.isEmpty() ? pod : QString(pod + u'/' + container));
}

Job<Pod> *Pod::fetch(const ClusterPtr &cluster, const QString &namespaceName, const QString &name, QObject *owner)
{
    auto *job = new Job<Pod>(owner);
    ResourceQuery query = ResourceQuery::pods(namespaceName);
    query.name = name;
    cluster->request({"GET", query.target(), {{"Accept", "application/json"}}, {}}, job)
        ->thenOrFail(job, [job](const QByteArray &body) {
            const QJsonObject json = QJsonDocument::fromJson(body).object();
            if (json[u"kind"] == "Pod"_L1)
                job->finish(podFrom(json));
            else
                job->finish(notKubernetes());
        });
    return job;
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
