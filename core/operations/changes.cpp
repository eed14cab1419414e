#include "core/operations/changes.h"

#include "core/base/tr.h"
#include "core/kinds/kinddescription.h"
#include "core/operations/changecheck.h"
#include "core/threads/threads.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

enum class IfGone { Fail, Succeed };

Job<Done> *changeEach(const QList<ObjectRef> &objects, IfGone ifGone, QObject *owner,
                      const std::function<Result<QJsonObject>(const ObjectRef &, Worker &)> &change)
{
    return runOnWorker<Done>(owner, [objects, ifGone, change](Worker &worker) -> Result<Done> {
        constexpr qsizetype mostNamed = 5;
        std::optional<Error> first;
        QStringList failed;
        for (qsizetype i = 0; i < objects.size() && !worker.isCancelled(); ++i) {
            const Result<QJsonObject> changed = change(objects[i], worker);
            if (changed || (ifGone == IfGone::Succeed && changed.error().kind == Error::Kind::NotFound))
                continue;
            first = first.value_or(changed.error());
            failed.append(placeOf(objects[i]));
        }
        if (!first)
            return Done();
        if (objects.size() > 1) {
            const QString names =
                failed.mid(0, mostNamed).join(", "_L1) + (failed.size() > mostNamed ? u", …"_s : QString());
            first->message.prepend(Tr::tr("%1 of %2 failed: %3. ").arg(failed.size()).arg(objects.size()).arg(names));
        }
        return *first;
    });
}

Result<QJsonObject> restartUnlessPaused(const ObjectRef &workload, Worker &worker)
{
    if (workload.kind.is(u"deployments.apps")) {
        const Result<QJsonObject> json = worker.await(fetchObject(workload, nullptr));
        if (const Result<Done> allowed = json ? allowRestart(workload, *json) : json.error(); !allowed)
            return allowed.error();
    }
    return worker.await(restartObject(workload, nullptr));
}

} // namespace

Job<Done> *deleteEach(const QList<ObjectRef> &objects, QObject *owner)
{
    return changeEach(objects, IfGone::Succeed, owner, [](const ObjectRef &object, Worker &worker) {
        return worker.await(deleteObject(object, nullptr));
    });
}

Job<Done> *restartEach(const QList<ObjectRef> &objects, QObject *owner)
{
    return changeEach(objects, IfGone::Fail, owner,
                      [](const ObjectRef &object, Worker &worker) { return restartUnlessPaused(object, worker); });
}

Job<Done> *scaleEach(const QList<ObjectRef> &objects, int replicas, QObject *owner)
{
    return changeEach(objects, IfGone::Fail, owner, [replicas](const ObjectRef &object, Worker &worker) {
        return worker.await(scaleObject(object, replicas, nullptr));
    });
}

Job<int> *fetchReplicas(const ObjectRef &object, QObject *owner)
{
    auto *job = new Job<int>(owner);
    requestObject(object.cluster, {"GET", object.target(u"scale"_s), {}, {}}, job)
        ->thenOrFail(job, [job](const QJsonObject &scale) { job->finish(scale[u"spec"][u"replicas"].toInt()); });
    return job;
}

Job<ObjectRef> *fetchWorkloadOf(const ObjectRef &pod, QObject *owner)
{
    return runOnWorker<ObjectRef>(owner, [pod](Worker &worker) {
        const auto above = [&](const ObjectRef &object) -> Result<ObjectRef> {
            const Result<QJsonObject> json = worker.await(fetchObject(object, nullptr));
            if (!json)
                return json.error();
            const Owner found = ownerOf(*json).value_or(Owner());
            const ResourceKind kind{found.apiVersion.section(u'/', 0, 0), u"v1"_s, found.kind.toLower() + u's',
                                    found.kind};
            if (isRestartable(kind) || (object.kind.isPods() && kind == ResourceKind::replicaSets()))
                return ObjectRef{pod.cluster, kind, pod.namespaceName, found.name};
            return Error(
                Error::Kind::Invalid,
                Tr::tr("%1 belongs to no Deployment, StatefulSet or DaemonSet, so there is no workload to restart.")
                    .arg(pod.text()));
        };
        const Result<ObjectRef> first = above(pod);
        return first && !isRestartable(first->kind) ? above(*first) : first;
    });
}

} // namespace Podhatch
