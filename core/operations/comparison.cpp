#include "core/operations/comparison.h"

#include "core/base/text.h"
#include "core/cluster/discovery.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The map goes too once it is empty, so that it equals one that was never there.
void dropFrom(QJsonObject &object, QStringView map, std::initializer_list<QStringView> keys)
{
    if (!object.value(map).isObject())
        return;
    QJsonObject inner = object.value(map).toObject();
    for (const QStringView key : keys)
        inner.remove(key);
    if (inner.isEmpty())
        object.remove(map);
    else
        object.insert(map, inner);
}

void dropNoise(QJsonObject &object, bool withStatus)
{
    if (object.isEmpty())
        return;
    QJsonObject metadata = object.value(u"metadata").toObject();
    dropFrom(metadata, u"annotations", {u"kubectl.kubernetes.io/last-applied-configuration"});
    if (!withStatus)
        dropFrom(metadata, u"annotations",
                 {u"deployment.kubernetes.io/revision", u"deprecated.daemonset.template.generation"});
    QJsonArray owners;
    for (const QJsonValue entry : metadata.take(u"ownerReferences").toArray()) {
        QJsonObject owner = entry.toObject();
        owner.remove(u"uid");
        owners.append(owner);
    }
    if (!owners.isEmpty())
        metadata.insert(u"ownerReferences", owners);
    object.insert(u"metadata", metadata);
    dropFrom(object, u"metadata",
             {u"name", u"namespace", u"uid", u"resourceVersion", u"generation", u"managedFields", u"creationTimestamp",
              u"selfLink"});
    if (withStatus)
        return;
    object.remove(u"status");
    // "None" is a choice, and no address.
    if (object.value(u"kind") == "Service"_L1 && object.value(u"apiVersion") == "v1"_L1
        && object.value(u"spec")[u"clusterIP"] != "None"_L1)
        dropFrom(object, u"spec", {u"clusterIP", u"clusterIPs"});
}

QList<Comparison::Key> compareKeys(const QJsonObject &left, const QJsonObject &right)
{
    using Verdict = Comparison::Key::Verdict;
    QStringList names = left.keys() + right.keys();
    names.sort();
    names.removeDuplicates();
    QList<Comparison::Key> keys;
    for (const QString &name : std::as_const(names)) {
        Verdict verdict = left[name] == right[name] ? Verdict::Same : Verdict::Different;
        if (!left.contains(name))
            verdict = Verdict::OnlyRight;
        else if (!right.contains(name))
            verdict = Verdict::OnlyLeft;
        keys.append({printable(name), verdict});
    }
    return keys;
}

// Finishes the job with the object, or calls `missing`.
void fetchInto(Job<Counterpart> *job, const ObjectRef &object, const std::function<void()> &missing)
{
    fetchObject(object, job)->then([job, missing](const Result<QJsonObject> &json) {
        if (json)
            job->finish(Counterpart{Counterpart::Found::Yes, *json});
        else if (json.error().kind == Error::Kind::NotFound)
            missing();
        else
            job->finish(json.error());
    });
}

} // namespace

Comparison Comparison::of(QJsonObject left, QJsonObject right, const Options &options)
{
    dropNoise(left, options.withStatus);
    dropNoise(right, options.withStatus);
    // comparableTexts() goes by its second object to decide what to mask.
    if (!isSecret(left) || !isSecret(right))
        return {diffLines(manifestText(left, options.secrets), manifestText(right, options.secrets)), {}};
    const auto [before, after] = comparableTexts(left, right, options.secrets);
    return {diffLines(before, after), compareKeys(left.value(u"data").toObject(), right.value(u"data").toObject())};
}

Job<Counterpart> *fetchCounterpart(const ObjectRef &object, QObject *owner)
{
    auto *job = new Job<Counterpart>(owner);
    const auto absent = [job] { job->finish(Counterpart{Counterpart::Found::NoObject}); };
    fetchInto(job, object, [job, object, absent] {
        discoverKinds(object.cluster, job)->thenOrFail(job, [job, object, absent](const ResourceKinds &kinds) {
            const auto other = std::ranges::find_if(kinds, [&object](const ResourceKind &kind) {
                return kind.isPreferred && kind.id() == object.kind.id();
            });
            if (kinds.contains(object.kind))
                absent();
            else if (other == kinds.end())
                job->finish(Counterpart{Counterpart::Found::NoKind});
            else
                fetchInto(job, {object.cluster, *other, object.namespaceName, object.name}, absent);
        });
    });
    return job;
}

} // namespace Podhatch
