#include "core/maintenance/jobruns.h"

#include "core/base/text.h"
#include "core/cluster/changerequest.h"
#include "core/threads/threads.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

const Permission toSuspend{u"patch"_s};

Permission toRun()
{
    return {u"create"_s, {}, ResourceKind::jobs()};
}

// The name becomes a label's value of at most 63 characters, and an indexed Job adds its index to it for a host name.
QString jobName(QString base, const QString &ending)
{
    constexpr qsizetype longest = 57;
    base.truncate(longest - ending.size());
    while (base.endsWith(u'.') || base.endsWith(u'-'))
        base.chop(1);
    return base + ending;
}

// Without the labels and annotations that tie an object to one run.
QJsonObject inheritedMetadata(const QJsonValue &metadata)
{
    QJsonObject inherited;
    for (const QString &field : {u"labels"_s, u"annotations"_s}) {
        QJsonObject entries = metadata[field].toObject();
        for (const QString &key : entries.keys()) {
            if (key == "controller-uid"_L1 || key == "job-name"_L1 || key.startsWith("batch.kubernetes.io/"_L1)
                || key == "kubectl.kubernetes.io/last-applied-configuration"_L1)
                entries.remove(key);
        }
        inherited.insert(field, entries);
    }
    return inherited;
}

QJsonObject jobWith(const QJsonObject &metadata, const QJsonValue &spec)
{
    return {{u"apiVersion"_s, u"batch/v1"_s}, {u"kind"_s, u"Job"_s}, {u"metadata"_s, metadata}, {u"spec"_s, spec}};
}

Job<ChangeResults> *setSuspensions(const Permit &permit, bool isWanted, QObject *owner)
{
    return changeEach(permit, toSuspend, owner, [=](const ObjectRef &cronJob, const Worker &worker) -> Result<Effect> {
        const Result<QJsonObject> json = fetchSame(cronJob, worker);
        if (!json)
            return json.error();
        if ((*json)[u"spec"][u"suspend"].toBool() == isWanted)
            return Effect::unchanged(isWanted ? u"already suspended"_s : u"not suspended"_s);
        const QJsonObject patch{{u"spec"_s, QJsonObject{{u"suspend"_s, isWanted}}}};
        return sendFor(isWanted ? u"suspended"_s : u"resumed"_s, permit, mergePatch(cronJob.target(), patch), worker);
    });
}

} // namespace

QJsonObject manualJobOf(const QJsonObject &cronJob, const QString &suffix)
{
    const QJsonValue own = cronJob[u"metadata"];
    const QJsonValue pattern = cronJob[u"spec"][u"jobTemplate"];
    QJsonObject annotations = pattern[u"metadata"][u"annotations"].toObject();
    if (const QString key = u"cronjob.kubernetes.io/instantiate"_s; !annotations.contains(key))
        annotations.insert(key, u"manual"_s);
    const QJsonObject owner{{u"apiVersion"_s, u"batch/v1"_s},
                            {u"kind"_s, u"CronJob"_s},
                            {u"name"_s, own[u"name"]},
                            {u"uid"_s, own[u"uid"]},
                            {u"controller"_s, true}};
    return jobWith({{u"name"_s, jobName(own[u"name"].toString(), "-manual-"_L1 + suffix)},
                    {u"labels"_s, pattern[u"metadata"][u"labels"].toObject()},
                    {u"annotations"_s, annotations},
                    {u"ownerReferences"_s, QJsonArray{owner}}},
                   pattern[u"spec"]);
}

// The copy has no owner, which would count it as one of its own runs and prune it.
QJsonObject copyOfJob(const QJsonObject &job, const QString &suffix)
{
    static const QRegularExpression earlierEnding(u"-again-[0-9a-f]+$"_s);
    QJsonObject metadata = inheritedMetadata(job[u"metadata"]);
    metadata.insert(u"name",
                    jobName(job[u"metadata"][u"name"].toString().remove(earlierEnding), "-again-"_L1 + suffix));
    // So that a failure of the first run no longer counts as a problem once a copy has succeeded.
    QJsonObject annotations = metadata.value(u"annotations").toObject();
    if (const QString key = u"podhatch.app/rerun-of"_s; !annotations.contains(key))
        annotations.insert(key, job[u"metadata"][u"name"]);
    metadata.insert(u"annotations", annotations);
    QJsonObject spec = job[u"spec"].toObject();
    for (const QString &key : {u"selector"_s, u"manualSelector"_s, u"suspend"_s})
        spec.remove(key);
    QJsonObject pod = spec.value(u"template").toObject();
    pod.insert(u"metadata", inheritedMetadata(pod.value(u"metadata")));
    spec.insert(u"template", pod);
    return jobWith(metadata, spec);
}

Change runOf(const QList<ObjectRef> &sources)
{
    return {sources, toRun()};
}

Job<ChangeResults> *runEach(const Permit &permit, QObject *owner)
{
    return changeEach(permit, toRun(), owner, [=](const ObjectRef &source, const Worker &worker) -> Result<Effect> {
        const Result<QJsonObject> json = fetchSame(source, worker);
        if (!json)
            return json.error();
        const QString suffix = QString::fromLatin1(randomToken(3));
        const QJsonObject job =
            source.kind.is(u"cronjobs.batch") ? manualJobOf(*json, suffix) : copyOfJob(*json, suffix);
        const ObjectRef made{source.cluster, ResourceKind::jobs(), source.namespaceName,
                             job[u"metadata"][u"name"].toString()};
        const HttpRequest request = jsonRequest("POST", apiTarget(made.kind.pathIn(made.namespaceName)), job);
        Result<Effect> effect = sendFor(u"created"_s, permit, request, worker);
        if (effect)
            effect->made = made;
        return effect;
    });
}

Change suspensionOf(const QList<ObjectRef> &cronJobs)
{
    return {cronJobs, toSuspend};
}

Job<ChangeResults> *suspendEach(const Permit &permit, QObject *owner)
{
    return setSuspensions(permit, true, owner);
}

Job<ChangeResults> *unsuspendEach(const Permit &permit, QObject *owner)
{
    return setSuspensions(permit, false, owner);
}

} // namespace Podhatch
