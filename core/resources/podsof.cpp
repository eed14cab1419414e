#include "core/resources/podsof.h"

#include "core/base/timestamp.h"
#include "core/base/tr.h"
#include "core/kinds/kinddescription.h"
#include "core/kinds/pod.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

std::optional<Controller> controllerOf(const QJsonObject &json)
{
    for (const QJsonValue owner : json[u"metadata"][u"ownerReferences"].toArray()) {
        if (owner[u"controller"].toBool())
            return Controller::of(owner[u"apiVersion"].toString(), owner[u"kind"].toString(), owner[u"name"].toString(),
                                  owner[u"uid"].toString());
    }
    return {};
}

Replacement replacementBy(const Controller &controller)
{
    return KindDescription::of(controller.kind.section(u'.', 1), controller.kind.section(u'.', 0, 0)).replacesPods;
}

ResourceQuery podsLike(const QJsonObject &pod, QJsonObject labels, const Ancestor &ancestor)
{
    for (const QString &changing :
         {u"pod-template-hash"_s, u"controller-revision-hash"_s, u"pod-template-generation"_s})
        labels.remove(changing);
    ResourceQuery query = ResourceQuery::pods(pod[u"metadata"][u"namespace"].toString());
    query.labelSelector = selectorText(labels);
    if (replacementBy(ancestor.controller) == Replacement::OnSameNode)
        query.fieldSelector = "spec.nodeName="_L1 + pod[u"spec"][u"nodeName"].toString();
    query.ancestor = ancestor;
    return query;
}

// `set` is the pod's ReplicaSet, or the refusal to show it.
ResourceQuery podsBeside(const QJsonObject &pod, const Controller &controller, const Result<QJsonObject> &set)
{
    if (set) {
        const std::optional<Controller> above = controllerOf(*set);
        return podsLike(pod, (*set)[u"spec"][u"selector"][u"matchLabels"].toObject(),
                        above ? Ancestor{*above, 0, ResourceKind::replicaSets()} : Ancestor{controller});
    }
    const QJsonObject labels = pod[u"metadata"][u"labels"].toObject();
    if (controller.name.section(u'-', -1) != labels[u"pod-template-hash"].toString())
        return podsLike(pod, labels, {controller});
    return podsLike(pod, labels,
                    {{u"Deployment.apps"_s, controller.name.section(u'-', 0, -2), {}}, 0, ResourceKind::replicaSets()});
}

// Less is better: ready, preferred, ready for longer, restarted less, older.
auto rankOf(const QJsonObject &json, const QString &preferred)
{
    const Pod pod = Pod::fromJson(json);
    qint64 readySince = 0;
    for (const QJsonValue condition : json[u"status"][u"conditions"].toArray()) {
        if (pod.isReady && condition[u"type"] == "Ready"_L1)
            readySince = secondsAt(condition[u"lastTransitionTime"]);
    }
    int restarts = 0;
    for (const Pod::Container &container : pod.containers)
        restarts = std::max(restarts, container.restarts());
    return std::tuple(!pod.isReady, pod.uid != preferred, readySince, restarts,
                      secondsAt(json[u"metadata"][u"creationTimestamp"]));
}

QJsonObject bestOf(const QJsonObject &list, const std::optional<QSet<QString>> &allowed, const QString &preferred)
{
    QList<QJsonObject> pods;
    for (const QJsonValue item : list[u"items"].toArray()) {
        const QJsonValue metadata = item[u"metadata"];
        if (!metadata[u"deletionTimestamp"].isString() && (!allowed || allowed->contains(metadata[u"uid"].toString())))
            pods.append(item.toObject());
    }
    const auto best =
        std::ranges::min_element(pods, {}, [&preferred](const QJsonObject &pod) { return rankOf(pod, preferred); });
    return best == pods.end() ? QJsonObject() : *best;
}

// Whole pods are large, so it stops at the first page that has one to offer.
void searchPods(Job<QJsonObject> *job, const ClusterPtr &cluster, const ResourceQuery &query,
                const std::function<QJsonObject(const QJsonObject &)> &choose, const QByteArray &token = {})
{
    requestObject(cluster, {"GET", query.target({{"limit", "100"}, {"continue", token}}), {}, {}}, job)
        ->thenOrFail(job, [=](const QJsonObject &list) {
            const QByteArray next = list[u"metadata"][u"continue"].toString().toUtf8();
            if (const QJsonObject pod = choose(list); !pod.isEmpty() || next.isEmpty() || next == token)
                job->finish(pod);
            else
                searchPods(job, cluster, query, choose, next);
        });
}

} // namespace

Result<ResourceQuery> podsOf(const ObjectRef &object, const QJsonObject &json)
{
    // A kind that is not described may follow the convention, as custom workloads do.
    const KindDescription &kind = KindDescription::of(object.kind);
    const PodSelection pods = kind.pods ? kind.pods(json) : PodSelection::ownedBy(json);
    if (pods.labelSelector.isEmpty() && pods.fieldSelector.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("%1 has no selector, so no pod belongs to it.").arg(object.text()));
    ResourceQuery query = ResourceQuery::pods(object.namespaceName);
    query.labelSelector = pods.labelSelector;
    query.fieldSelector = pods.fieldSelector;
    if (pods.areOwned) {
        const QJsonValue metadata = json[u"metadata"];
        query.ancestor = Ancestor{{object.kind.groupKind(), object.name, metadata[u"uid"].toString()},
                                  secondsAt(metadata[u"creationTimestamp"]),
                                  pods.between};
    }
    return query;
}

Job<ResourceQuery> *fetchPodsOf(const ObjectRef &object, QObject *owner)
{
    auto *job = new Job<ResourceQuery>(owner);
    fetchObject(object, job)->thenOrFail(job, [job, object](const QJsonObject &json) {
        job->finish(podsOf(object, json));
    });
    return job;
}

Job<std::optional<ResourceQuery>> *fetchSiblingsOf(const ClusterPtr &cluster, const QJsonObject &pod, QObject *owner)
{
    using Siblings = std::optional<ResourceQuery>;
    auto *job = new Job<Siblings>(owner);
    const std::optional<Controller> controller = controllerOf(pod);
    if (!controller || replacementBy(*controller) == Replacement::Never) {
        job->finish(Siblings());
    } else if (controller->kind != ResourceKind::replicaSets().groupKind()) {
        job->finish(Siblings(podsLike(pod, pod[u"metadata"][u"labels"].toObject(), {*controller})));
    } else {
        const ObjectRef set{cluster, ResourceKind::replicaSets(), pod[u"metadata"][u"namespace"].toString(),
                            controller->name};
        fetchObject(set, job)->then([job, pod, controller](const Result<QJsonObject> &json) {
            job->finish(Siblings(podsBeside(pod, *controller, json)));
        });
    }
    return job;
}

Job<QJsonObject> *fetchBestPod(const ClusterPtr &cluster, const ResourceQuery &pods, const QString &preferred,
                               QObject *owner)
{
    auto *job = new Job<QJsonObject>(owner);
    ResourceQuery running = pods;
    running.fieldSelector += (pods.fieldSelector.isEmpty() ? ""_L1 : ","_L1) + u"status.phase=Running"_s;
    const auto search = [=](const std::optional<QSet<QString>> &allowed) {
        searchPods(job, cluster, running,
                   [allowed, preferred](const QJsonObject &list) { return bestOf(list, allowed, preferred); });
    };
    if (!pods.ancestor) {
        search({});
        return job;
    }
    listTable(cluster, running, job)->thenOrFail(job, [job, search](const Table &owned) {
        QSet<QString> uids;
        for (const TableRow &row : owned.rows)
            uids.insert(row.uid);
        uids.isEmpty() ? job->finish(QJsonObject()) : search(uids);
    });
    return job;
}

} // namespace Podhatch
