#include "core/edit/changes.h"

#include "core/base/threads.h"
#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

enum class IfGone { Fail, Succeed };

Job<Done> *changeEach(const QList<ObjectRef> &objects, IfGone ifGone, QObject *owner,
                      const std::function<Job<QJsonObject> *(const ObjectRef &)> &change)
{
    return runOnWorker<Done>(owner, [objects, ifGone, change](Worker &worker) {
        QList<Error> errors;
        for (qsizetype i = 0; i < objects.size() && !worker.isCancelled(); ++i) {
            const Result<QJsonObject> changed = worker.await(change(objects[i]));
            if (!changed && (ifGone == IfGone::Fail || changed.error().kind != Error::Kind::NotFound))
                errors.append(changed.error());
        }
        if (!errors.isEmpty() && objects.size() > 1)
            errors.first().message.prepend(Tr::tr("%1 of %2 failed. ").arg(errors.size()).arg(objects.size()));
        return errors.isEmpty() ? Result(Done()) : errors.first();
    });
}

} // namespace

Job<Done> *deleteEach(const ClusterPtr &cluster, const QList<ObjectRef> &objects, QObject *owner)
{
    return changeEach(objects, IfGone::Succeed, owner,
                      [cluster](const ObjectRef &object) { return deleteObject(cluster, object, nullptr); });
}

Job<Done> *restartEach(const ClusterPtr &cluster, const QList<ObjectRef> &objects, QObject *owner)
{
    return changeEach(objects, IfGone::Fail, owner,
                      [cluster](const ObjectRef &object) { return restartObject(cluster, object, nullptr); });
}

Job<Done> *scaleEach(const ClusterPtr &cluster, const QList<ObjectRef> &objects, int replicas, QObject *owner)
{
    return changeEach(objects, IfGone::Fail, owner, [cluster, replicas](const ObjectRef &object) {
        return scaleObject(cluster, object, replicas, nullptr);
    });
}

Job<int> *fetchReplicas(const ClusterPtr &cluster, const ObjectRef &object, QObject *owner)
{
    auto *job = new Job<int>(owner);
    requestObject(cluster, {"GET", object.target(u"scale"_s), {}, {}}, job)
        ->thenOrFail(job, [job](const QJsonObject &scale) { job->finish(scale[u"spec"][u"replicas"].toInt()); });
    return job;
}

Job<ObjectRef> *fetchWorkloadOf(const ClusterPtr &cluster, const ObjectRef &pod, QObject *owner)
{
    return runOnWorker<ObjectRef>(owner, [cluster, pod](Worker &worker) {
        const auto above = [&](const ObjectRef &object) -> Result<ObjectRef> {
            const Result<QJsonObject> json = worker.await(fetchObject(cluster, object, nullptr));
            if (!json)
                return json.error();
            const Owner found = ownerOf(*json).value_or(Owner());
            const ResourceKind kind{found.apiVersion.section(u'/', 0, 0), u"v1"_s, found.kind.toLower() + u's',
                                    found.kind};
            if (kind.isRestartable() || (object.kind.isPods() && kind == ResourceKind::replicaSets()))
                return ObjectRef{kind, pod.namespaceName, found.name};
            return Error(
                Error::Kind::Invalid,
                Tr::tr("%1 belongs to no Deployment, StatefulSet or DaemonSet, so there is no workload to restart.")
                    .arg(pod.text()));
        };
        const Result<ObjectRef> first = above(pod);
        return first && !first->kind.isRestartable() ? above(*first) : first;
    });
}

} // namespace Podhatch
