#include "core/operations/changes.h"

#include "core/base/tr.h"
#include "core/cluster/changerequest.h"
#include "core/kinds/kinddescription.h"
#include "core/threads/threads.h"

#include <QDateTime>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

const Permission toDelete{u"delete"_s};
const Permission toPatch{u"patch"_s};
const Permission toScale{u"patch"_s, u"scale"_s};

QJsonObject nested(const QStringList &path, const QJsonValue &value)
{
    return {{path.first(), path.size() == 1 ? value : nested(path.mid(1), value)}};
}

// A restart changes the template, and a paused Deployment would act on that only when it is resumed.
Result<Done> allowRestart(const ObjectRef &workload, const Worker &worker)
{
    if (!workload.kind.is(u"deployments.apps"))
        return Done();
    const Result<QJsonObject> json = worker.await(fetchObject(workload, nullptr));
    if (!json)
        return json.error();
    if (!(*json)[u"spec"][u"paused"].toBool())
        return Done();
    return Error(Error::Kind::Invalid, Tr::tr("%1 is paused, so it cannot be restarted.").arg(placeOf(workload)),
                 Tr::tr("Resume its rollout first."));
}

} // namespace

Change deletionOf(const QList<ObjectRef> &objects)
{
    return {objects, toDelete};
}

Job<ChangeResults> *deleteEach(const Permit &permit, QObject *owner)
{
    return changeEach(permit, toDelete, owner, [permit](const ObjectRef &object, const Worker &worker) {
        QJsonObject options{{u"propagationPolicy"_s, u"Background"_s}};
        if (!object.uid.isEmpty())
            options.insert(u"preconditions", QJsonObject{{u"uid"_s, object.uid}});
        const HttpRequest request{"DELETE",
                                  object.target(),
                                  {{"Content-Type", "application/json"}},
                                  QJsonDocument(options).toJson(QJsonDocument::Compact)};
        const Result<Effect> deleted = sendFor(u"deleted"_s, permit, request, worker);
        return !deleted && deleted.error().kind == Error::Kind::NotFound ? Effect::unchanged(u"already gone"_s)
                                                                         : deleted;
    });
}

Change restartOf(const QList<ObjectRef> &objects)
{
    return {objects, toPatch, allowRestart};
}

// A changed template rolls the pods. The annotation is the one that kubectl uses.
Job<ChangeResults> *restartEach(const Permit &permit, QObject *owner)
{
    return changeEach(permit, toPatch, owner, [permit](const ObjectRef &object, const Worker &worker) {
        const QJsonObject patch =
            nested({u"spec"_s, u"template"_s, u"metadata"_s, u"annotations"_s, u"kubectl.kubernetes.io/restartedAt"_s},
                   QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs));
        const Result<Done> allowed = allowRestart(object, worker);
        return allowed ? sendFor(u"restarted"_s, permit, mergePatch(object.target(), patch), worker) : allowed.error();
    });
}

Change scalingOf(const QList<ObjectRef> &objects)
{
    return {objects, toScale};
}

Job<ChangeResults> *scaleEach(const Permit &permit, int replicas, QObject *owner)
{
    return changeEach(permit, toScale, owner, [permit, replicas](const ObjectRef &object, const Worker &worker) {
        const QJsonObject patch = nested({u"spec"_s, u"replicas"_s}, replicas);
        return sendFor(u"scaled"_s, permit, mergePatch(object.target(u"scale"_s), patch), worker);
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
