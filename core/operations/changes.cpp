#include "core/operations/changes.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/changerequest.h"
#include "core/kinds/builtin/workload.h"
#include "core/kinds/kinddescription.h"
#include "core/threads/threads.h"

#include <QDateTime>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

const Permission toDelete{u"delete"_s};
const Permission toPatch{u"patch"_s};
const Permission toScale{u"patch"_s, u"scale"_s};

Result<Effect> deleteOne(const Permit &permit, const ObjectRef &object, std::optional<int> graceSeconds,
                         const Worker &worker)
{
    const HttpRequest request = jsonRequest("DELETE", object.target(), deleteOptionsFor(object, graceSeconds));
    const Result<Effect> deleted = sendFor(u"deleted"_s, permit, request, worker);
    return !deleted && deleted.error().status.reason == "NotFound"_L1 ? Effect::unchanged(u"already gone"_s) : deleted;
}

// Empty if the deleted object is gone. One of its name that is not terminating is a successor.
Result<QJsonObject> remainsOf(const ObjectRef &object, const Worker &worker)
{
    const Result<QJsonObject> json = worker.await(fetchObject(object, nullptr));
    const bool isGone =
        json ? !(*json)[u"metadata"][u"deletionTimestamp"].isString() : json.error().kind == Error::Kind::NotFound;
    return isGone ? QJsonObject() : json;
}

// Returns false if the worker is cancelled.
bool waitABit(const Worker &worker)
{
    Worker::waitAtMost(std::chrono::milliseconds(500), [&worker] { return worker.isCancelled(); });
    return !worker.isCancelled();
}

QJsonObject nested(const QStringList &path, const QJsonValue &value)
{
    return {{path.first(), path.size() == 1 ? value : nested(path.mid(1), value)}};
}

// A restart changes the template, and a paused workload would act on that only when it is resumed.
Result<Done> allowRestart(const ObjectRef &workload, const Worker &worker)
{
    const Result<QJsonObject> json = worker.await(fetchObject(workload, nullptr));
    if (!json) // A role may patch what it may not read.
        return json.error().kind == Error::Kind::Forbidden ? Result(Done()) : json.error();
    if (!isPaused(*json))
        return Done();
    return Error(Error::Kind::Invalid, Tr::tr("%1 is paused, so it cannot be restarted.").arg(placeOf(workload)),
                 Tr::tr("Resume its rollout first."));
}

} // namespace

Change deletionOf(const QList<ObjectRef> &objects)
{
    return {objects, toDelete};
}

QJsonObject deleteOptionsFor(const ObjectRef &object, std::optional<int> graceSeconds)
{
    QJsonObject options{{u"propagationPolicy"_s, u"Background"_s}};
    if (!object.uid.isEmpty())
        options.insert(u"preconditions", QJsonObject{{u"uid"_s, object.uid}});
    if (graceSeconds)
        options.insert(u"gracePeriodSeconds", *graceSeconds);
    return options;
}

Job<ChangeResults> *deleteEach(const Permit &permit, QObject *owner)
{
    return deleteEachWithin(permit, {}, owner);
}

Job<ChangeResults> *deleteEachWithin(const Permit &permit, std::optional<int> graceSeconds, QObject *owner)
{
    return changeEach(permit, toDelete, owner, [permit, graceSeconds](const ObjectRef &object, const Worker &worker) {
        return deleteOne(permit, object, graceSeconds, worker);
    });
}

Job<ChangeResults> *forceDeleteEach(const Permit &permit, QObject *owner)
{
    return changeEach(permit, toDelete, owner, [permit](const ObjectRef &object, const Worker &worker) {
        Result<Effect> effect = deleteOne(permit, object, 0, worker);
        if (!effect || !effect->isChanged)
            return effect;
        effect->word = u"force deleted"_s;
        // A controller that is at work takes its finalizer off in a moment.
        Result<QJsonObject> left = remainsOf(object, worker);
        for (int tries = 0; tries < 2 && left && !left->isEmpty() && waitABit(worker); ++tries)
            left = remainsOf(object, worker);
        if (!left) {
            effect->caveat =
                Tr::tr("Podhatch could not check that %1 is gone. %2").arg(object.text(), left.error().message);
        } else if (!left->isEmpty()) {
            const QStringList finalizers = left->value(u"metadata")[u"finalizers"].toVariant().toStringList();
            effect->caveat = finalizers.isEmpty()
                               ? Tr::tr("%1 is still there.").arg(object.text())
                               : Tr::tr("%1 is still there, because these finalizers keep it: %2.")
                                     .arg(object.text(), printable(finalizers.mid(0, 10).join(", "_L1)));
        }
        return effect;
    });
}

Job<Done> *awaitDeletion(const ObjectRef &object, QObject *owner)
{
    return runOnWorker<Done>(owner, [object](Worker &worker) -> Result<Done> {
        do {
            const Result<QJsonObject> left = remainsOf(object, worker);
            if (left && left->isEmpty())
                return Done();
            if (!left && !left.error().isTransient())
                return left.error();
        } while (waitABit(worker));
        return Worker::cancelledError();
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
