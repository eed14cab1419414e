#include "core/maintenance/eviction.h"

#include "core/base/tr.h"
#include "core/cluster/changerequest.h"
#include "core/operations/changes.h"
#include "core/threads/threads.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

const Permission toEvict{u"create"_s, u"eviction"_s};

} // namespace

Change evictionOf(const QList<ObjectRef> &pods)
{
    return {pods, toEvict};
}

Job<Done> *evictPod(const Permit &permit, const ObjectRef &pod, std::optional<int> graceSeconds, QObject *owner)
{
    if (!permit.covers(toEvict) || !permit.objects().contains(pod))
        return Job<Done>::finished(
            Error(Error::Kind::Invalid, Tr::tr("The eviction of %1 was not confirmed.").arg(placeOf(pod))), owner);
    const QJsonObject eviction{{u"apiVersion"_s, u"policy/v1"_s},
                               {u"kind"_s, u"Eviction"_s},
                               {u"metadata"_s, QJsonObject{{u"name"_s, pod.name}, {u"namespace"_s, pod.namespaceName}}},
                               {u"deleteOptions"_s, deleteOptionsFor(pod, graceSeconds)}};
    auto *job = new Job<Done>(owner);
    sendChange(permit, jsonRequest("POST", pod.target(u"eviction"_s), eviction), job)
        ->thenOrFail(job, [job](const ChangeAnswer &) { job->finish(Done()); });
    return job;
}

Job<ChangeResults> *evictEach(const Permit &permit, QObject *owner)
{
    return changeEach(permit, toEvict, owner, [permit](const ObjectRef &pod, const Worker &worker) -> Result<Effect> {
        const Result<Done> evicted = worker.await(evictPod(permit, pod, {}, nullptr));
        if (evicted)
            return Effect{u"evicted"_s};
        if (evicted.error().status.reason == "NotFound"_L1)
            return Effect::unchanged(u"already gone"_s);
        return evicted.error();
    });
}

} // namespace Podhatch
