#include "core/rollout/steering.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/builtin/workload.h"
#include "core/threads/threads.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

const Permission toSteer{u"patch"_s};

// The steps of a JSON patch, and what to say once the server has taken them. Without steps, nothing is sent.
struct Amendment
{
    void set(const QString &path, const QJsonValue &value) { addStep(u"add"_s, path, value); }
    void require(const QString &path, const QJsonValue &value) { addStep(u"test"_s, path, value); }
    void remove(const QString &path) { addStep(u"remove"_s, path, QJsonValue::Undefined); }
    void addStep(const QString &operation, const QString &path, const QJsonValue &value)
    {
        QJsonObject step{{u"op"_s, operation}, {u"path"_s, path}};
        step.insert(u"value", value);
        steps.append(step);
    }

    Effect effect;
    QJsonArray steps = {};
};
using Amender = std::function<Result<Amendment>(const QJsonObject &json)>;

// The generation ignores the status, which changes all the time during a rollout. Pods have none before 1.34.
QString versionFieldOf(const QJsonObject &json)
{
    return json[u"metadata"][u"generation"].isDouble() ? u"generation"_s : u"resourceVersion"_s;
}

HttpRequest patchFor(const ObjectRef &object, const QJsonObject &json, const Amendment &amendment)
{
    Amendment guarded{amendment.effect};
    for (const QString &field : {u"uid"_s, versionFieldOf(json)})
        guarded.require("/metadata/"_L1 + field, json[u"metadata"][field]);
    for (const QJsonValue step : amendment.steps)
        guarded.steps.append(step);
    return {"PATCH",
            object.target(),
            {{"Content-Type", "application/json-patch+json"}},
            toJson(QJsonDocument(guarded.steps), QJsonDocument::Compact)};
}

// The server takes the patch only for the version of the object that it was made for. If that has gone, this decides
// afresh.
Result<Effect> amend(const Permit &permit, ObjectRef object, const Worker &worker, const Amender &amender)
{
    constexpr int mostAttempts = 5;
    std::optional<Error> refusal;
    QJsonValue refusedVersion;
    for (int attempt = 0; attempt < mostAttempts; ++attempt) {
        const Result<QJsonObject> json = worker.await(fetchObject(object, nullptr));
        if (!json)
            return json.error();
        const QJsonValue metadata = (*json)[u"metadata"];
        if (!object.uid.isEmpty() && metadata[u"uid"] != object.uid)
            return Error(
                Error::Kind::Changed,
                Tr::tr("%1 has been replaced by another of that name, so it was left alone.").arg(placeOf(object)));
        object.uid = metadata[u"uid"].toString();
        if (refusal && metadata[versionFieldOf(*json)] == refusedVersion)
            return *refusal;
        const Result<Amendment> amendment = amender(*json);
        if (!amendment)
            return amendment.error();
        if (amendment->steps.isEmpty())
            return amendment->effect;
        const Result<Effect> sent = sendFor({}, permit, patchFor(object, *json, *amendment), worker);
        if (sent)
            return amendment->effect;
        if (sent.error().kind != Error::Kind::Rejected)
            return sent.error();
        refusal = sent.error();
        refusedVersion = metadata[versionFieldOf(*json)];
    }
    return Error(Error::Kind::Changed, Tr::tr("%1 keeps changing, so it was left alone.").arg(placeOf(object)));
}

Job<ChangeResults> *amendEach(const Permit &permit, QObject *owner,
                              const std::function<Result<Amendment>(const ObjectRef &, const QJsonObject &)> &amender)
{
    return changeEach(permit, toSteer, owner, [permit, amender](const ObjectRef &object, const Worker &worker) {
        return amend(permit, object, worker, [&](const QJsonObject &json) { return amender(object, json); });
    });
}

Error pausedError(const ObjectRef &workload)
{
    return {Error::Kind::Invalid, Tr::tr("%1 is paused, so it cannot be rolled back.").arg(placeOf(workload)),
            Tr::tr("Resume its rollout first.")};
}

// A Deployment gets back the annotations that it had at that revision, but for those that describe the present.
QJsonObject annotationsAfterUndo(const QJsonObject &present, QJsonObject recorded)
{
    for (const QString &key :
         {u"kubectl.kubernetes.io/last-applied-configuration"_s, u"deployment.kubernetes.io/revision"_s,
          u"deployment.kubernetes.io/revision-history"_s, u"deployment.kubernetes.io/desired-replicas"_s,
          u"deployment.kubernetes.io/max-replicas"_s, u"deprecated.deployment.rollback.to"_s})
        recorded.insert(key, present[key]); // An undefined value removes the key.
    return recorded;
}

// For a StatefulSet or a DaemonSet that replaces no pod by itself.
QString caveatOfOnDelete(const QJsonObject &json)
{
    if (json[u"spec"][u"updateStrategy"][u"type"] != "OnDelete"_L1)
        return {};
    return isPaused(json) ? Tr::tr("It is paused, so its running pods keep their image until it is resumed. A pod "
                                   "that is deleted returns with the new one.")
                          : Tr::tr("Its update strategy is OnDelete, so a pod changes only once it is deleted.");
}

// The controller of an ordered StatefulSet waits for a pod that is not ready, even once that pod is out of date.
QString caveatOfUndo(const QJsonObject &json)
{
    const bool isBlocked = json[u"spec"][u"podManagementPolicy"] == "OrderedReady"_L1
                        && json[u"status"][u"readyReplicas"].toInt() < json[u"status"][u"replicas"].toInt();
    return isBlocked ? Tr::tr("A StatefulSet does not replace a pod that never becomes ready. Delete such a pod, and "
                              "it returns with the restored template.")
                     : caveatOfOnDelete(json);
}

// The whole template is replaced, since a merge would keep what a newer revision added.
Result<Amendment> undoing(const Undo &undo, const QJsonObject &json)
{
    if (isPaused(json))
        return pausedError(undo.workload);
    if (podTemplateOf(json) != undo.from)
        return Error(Error::Kind::Changed,
                     Tr::tr("%1 has got a new template meanwhile, so it was left alone.").arg(placeOf(undo.workload)),
                     Tr::tr("Look at its revisions again."));
    if (undo.to.isCurrent || undo.to.podTemplate == undo.from)
        return Amendment{Effect::unchanged(
            u"skipped rollback (current template already matches revision %1)"_s.arg(undo.to.number))};
    Amendment amendment{{.word = u"rolled back"_s, .caveat = caveatOfUndo(json)}};
    amendment.set(u"/spec/template"_s, undo.to.podTemplate);
    if (undo.workload.kind.is(u"deployments.apps"))
        amendment.set(u"/metadata/annotations"_s,
                      annotationsAfterUndo(json[u"metadata"][u"annotations"].toObject(), undo.to.annotations));
    return amendment;
}

Result<Effect> carryOut(const Permit &permit, const Result<Undo> &undo, const Worker &worker)
{
    if (!undo)
        return undo.error();
    return amend(permit, undo->workload, worker, [&undo](const QJsonObject &json) { return undoing(*undo, json); });
}

QString heldStrategyPath()
{
    return "/metadata/annotations/"_L1 + QString(heldStrategyAnnotation).replace(u'/', "~1"_L1);
}

Result<Amendment> pausing(const ObjectRef &workload, const QJsonObject &json)
{
    if (isPaused(json))
        return Amendment{Effect::unchanged(u"already paused"_s)};
    Amendment amendment{{u"paused"_s}};
    if (workload.kind.is(u"deployments.apps")) {
        amendment.set(u"/spec/paused"_s, true);
        return amendment;
    }
    const QJsonObject strategy = json[u"spec"][u"updateStrategy"].toObject();
    if (strategy[u"type"] == "OnDelete"_L1)
        return Error(
            Error::Kind::Invalid,
            Tr::tr("%1 has the update strategy OnDelete, so it has no rollout to pause.").arg(placeOf(workload)));
    // Without its partition, a pod below it that is evicted would return with the new template.
    if (strategy[u"rollingUpdate"][u"partition"].toInt() > 0)
        return Error(
            Error::Kind::Invalid,
            Tr::tr("%1 has a partition, whose pods a pause would not keep at their revision.").arg(placeOf(workload)),
            Tr::tr("To hold the rollout, raise spec.updateStrategy.rollingUpdate.partition in its YAML."));
    if (!json[u"metadata"][u"annotations"].isObject())
        amendment.set(u"/metadata/annotations"_s, QJsonObject());
    amendment.set(heldStrategyPath(), QString::fromUtf8(toJson(QJsonDocument(strategy), QJsonDocument::Compact)));
    amendment.set(u"/spec/updateStrategy"_s, QJsonObject{{u"type"_s, u"OnDelete"_s}});
    return amendment;
}

Result<Amendment> resuming(const ObjectRef &workload, const QJsonObject &json)
{
    const QJsonValue held = json[u"metadata"][u"annotations"][heldStrategyAnnotation];
    Amendment amendment{isPaused(json) ? Effect{u"resumed"_s} : Effect::unchanged(u"not paused"_s)};
    if (held.isString())
        amendment.remove(heldStrategyPath());
    if (!isPaused(json))
        return amendment;
    if (workload.kind.is(u"deployments.apps")) {
        amendment.remove(u"/spec/paused"_s);
        return amendment;
    }
    const QJsonObject strategy = parseJson(held.toString().toUtf8()).object();
    if (!strategy[u"type"].isString())
        return Error(
            Error::Kind::Invalid,
            Tr::tr("The annotation %1 of %2 holds no update strategy.").arg(heldStrategyAnnotation, placeOf(workload)),
            Tr::tr("In its YAML, set spec.updateStrategy and remove the annotation."));
    amendment.set(u"/spec/updateStrategy"_s, strategy);
    return amendment;
}

QStringList pathToPodSpec(const QJsonObject &object)
{
    if (object[u"spec"][u"jobTemplate"].isObject())
        return {u"spec"_s, u"jobTemplate"_s, u"spec"_s, u"template"_s, u"spec"_s};
    if (object[u"spec"][u"template"].isObject())
        return {u"spec"_s, u"template"_s, u"spec"_s};
    return {u"spec"_s};
}

Result<Amendment> settingImages(const ObjectRef &object, const QJsonObject &json, const QList<ContainerImage> &wanted,
                                MissingContainer missing)
{
    const QList<ContainerImage> present = imagesOf(json);
    QStringList names;
    for (const ContainerImage &each : present)
        names << each.container;
    QHash<QString, QString> images;
    for (const ContainerImage &each : wanted) {
        images.insert(each.container, each.image);
        if (missing == MissingContainer::Refuse && each.container != "*"_L1 && !names.contains(each.container))
            return Error(Error::Kind::NotFound,
                         Tr::tr("%1 has no container named \"%2\".").arg(placeOf(object), printable(each.container)),
                         Tr::tr("It has: %1.").arg(printable(names.join(", "_L1).left(1000))));
    }
    Amendment amendment{{u"image updated"_s}};
    const qsizetype inits = std::ranges::count(present, true, &ContainerImage::isInit);
    for (qsizetype index = 0; index < present.size(); ++index) {
        const ContainerImage &each = present[index];
        const QString image = images.value(each.container, images.value(u"*"_s, each.image));
        const QString place = each.isInit ? u"initContainers/%1"_s.arg(index) : u"containers/%1"_s.arg(index - inits);
        if (image != each.image)
            amendment.set(u"/%1/%2/image"_s.arg(pathToPodSpec(json).join(u'/'), place), image);
    }
    if (amendment.steps.isEmpty())
        amendment.effect = Effect::unchanged(u"image unchanged"_s);
    else if (isPaused(json) && object.kind.is(u"deployments.apps"))
        amendment.effect.caveat = Tr::tr("It is paused, so its pods keep their image until it is resumed.");
    else
        amendment.effect.caveat = caveatOfOnDelete(json);
    return amendment;
}

} // namespace

Change steeringOf(const QList<ObjectRef> &workloads)
{
    return {workloads, toSteer};
}

Result<Undo> Undo::plan(const ObjectRef &workload, const RolloutHistory &history, qint64 toRevision)
{
    const Revision *target = toRevision == 0 ? history.previous() : history.find(toRevision);
    if (!target && toRevision == 0)
        return Error(Error::Kind::NotFound, Tr::tr("%1 has no earlier revision to go back to.").arg(placeOf(workload)));
    if (!target) {
        QStringList numbers;
        for (const Revision &revision : history.revisions.last(std::min<qsizetype>(history.revisions.size(), 20)))
            numbers << QString::number(revision.number);
        return Error(
            Error::Kind::NotFound,
            Tr::tr("%1 has no revision %2 in its history.").arg(placeOf(workload), QString::number(toRevision)),
            numbers.isEmpty() ? QString() : Tr::tr("Its latest revisions are: %1.").arg(numbers.join(", "_L1)));
    }
    if (isPaused(history.workload))
        return pausedError(workload);
    Undo undo{workload, podTemplateOf(history.workload), *target};
    if (undo.workload.uid.isEmpty())
        undo.workload.uid = history.workload[u"metadata"][u"uid"].toString();
    return undo;
}

Job<ChangeResults> *undoEach(const Permit &permit, qint64 toRevision, QObject *owner)
{
    return changeEach(permit, toSteer, owner, [permit, toRevision](const ObjectRef &workload, const Worker &worker) {
        const Result<RolloutHistory> history = worker.await(fetchHistory(workload, nullptr));
        return carryOut(permit, history ? Undo::plan(workload, *history, toRevision) : history.error(), worker);
    });
}

Job<ChangeResults> *undoEachAsReviewed(const Permit &permit,
                                       const std::function<Result<Undo>(const ObjectRef &)> &reviewed, QObject *owner)
{
    return changeEach(permit, toSteer, owner, [permit, reviewed](const ObjectRef &workload, const Worker &worker) {
        return carryOut(permit, reviewed(workload), worker);
    });
}

Job<ChangeResults> *pauseEach(const Permit &permit, QObject *owner)
{
    return amendEach(permit, owner, pausing);
}

Job<ChangeResults> *resumeEach(const Permit &permit, QObject *owner)
{
    return amendEach(permit, owner, resuming);
}

bool hasImagesToSet(const ResourceKind &kind)
{
    return hasRollouts(kind) || kind.isPods() || kind.is(u"cronjobs.batch") || kind.is(u"replicasets.apps")
        || kind.is(u"replicationcontrollers");
}

QList<ContainerImage> imagesOf(const QJsonObject &object)
{
    QJsonObject spec = object;
    for (const QString &key : pathToPodSpec(object))
        spec = spec.value(key).toObject();
    QList<ContainerImage> images;
    for (const bool isInit : {true, false}) {
        for (const QJsonValue container : spec.value(isInit ? "initContainers"_L1 : "containers"_L1).toArray())
            images.append({container[u"name"].toString(), container[u"image"].toString(), isInit});
    }
    return images;
}

// The server takes any text as a template's image, and then cannot make the pods.
Job<ChangeResults> *setImagesOfEach(const Permit &permit, const QList<ContainerImage> &images, MissingContainer missing,
                                    QObject *owner)
{
    for (const ContainerImage &each : images) {
        const auto isOdd = [](QChar character) { return character <= u' ' || character > u'~'; };
        if (each.image.isEmpty() || std::ranges::any_of(each.image, isOdd)) {
            const QString form = each.image.isEmpty()
                                   ? Tr::tr("The container \"%1\" needs an image.")
                                   : Tr::tr("The image for \"%1\" has a space, or a character that is not ASCII.");
            return Job<ChangeResults>::finished(Error(Error::Kind::Invalid, form.arg(printable(each.container))),
                                                owner);
        }
    }
    return amendEach(permit, owner, [images, missing](const ObjectRef &object, const QJsonObject &json) {
        return settingImages(object, json, images, missing);
    });
}

} // namespace Podhatch
