#include "core/rollout/revisions.h"

#include "core/base/json.h"
#include "core/base/tr.h"
#include "core/kinds/kinddescription.h"
#include "core/resources/resourcequery.h"
#include "core/threads/threads.h"

#include <QJsonArray>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int recordsInAPage = 100;
constexpr int mostPagesOfRecords = 50;

QJsonObject withoutControllerFields(QJsonObject podTemplate)
{
    podTemplate.remove(u"$patch");
    QJsonObject metadata = podTemplate[u"metadata"].toObject();
    QJsonObject labels = metadata.take(u"labels").toObject();
    labels.remove(u"pod-template-hash");
    if (!labels.isEmpty())
        metadata.insert(u"labels", labels);
    metadata.remove(u"creationTimestamp"); // Older servers write a null.
    if (podTemplate.contains(u"metadata"))
        podTemplate.insert(u"metadata", metadata);
    return podTemplate;
}

// When anything but its status was last written.
QDateTime lastWriteTo(const QJsonObject &object)
{
    QDateTime last;
    for (const QJsonValue entry : object[u"metadata"][u"managedFields"].toArray()) {
        const QDateTime time = QDateTime::fromString(entry[u"time"].toString(), Qt::ISODate);
        if (!entry[u"subresource"].isString() && time.isValid() && (!last.isValid() || time > last))
            last = time;
    }
    return last;
}

bool isControlledBy(const QJsonObject &record, const QString &uid)
{
    const QJsonArray owners = record[u"metadata"][u"ownerReferences"].toArray();
    return std::any_of(owners.begin(), owners.end(), [&uid](const QJsonValue &owner) {
        return owner[u"controller"].toBool() && owner[u"uid"] == uid;
    });
}

void markCurrent(RolloutHistory &history)
{
    const QJsonObject &workload = history.workload;
    const QJsonObject wanted = podTemplateOf(workload);
    const auto match = std::find_if(history.revisions.rbegin(), history.revisions.rend(),
                                    [&wanted](const Revision &each) { return each.podTemplate == wanted; });
    if (match != history.revisions.rend()) {
        match->isCurrent = true;
        return;
    }
    // A ControllerRevision lacks the defaults that a later server has added to the workload.
    const bool isRecorded = workload[u"spec"][u"updateStrategy"].isObject()
                         && workload[u"status"][u"observedGeneration"] == workload[u"metadata"][u"generation"];
    if (isRecorded && !history.revisions.isEmpty())
        history.revisions.last().isCurrent = true;
}

// A rollback writes to its own ReplicaSet, to the one that it scales down, and to the Deployment. Each may have been
// written again since, so the earliest is the nearest.
void estimateRollbackTimes(RolloutHistory &history)
{
    QList<Revision> &revisions = history.revisions;
    for (qsizetype index = 0; index < revisions.size(); ++index) {
        Revision &revision = revisions[index];
        const Revision earlier = revisions.value(index - 1);
        const QDateTime earliest = earlier.time.isValid() ? std::max(earlier.time, revision.created) : revision.created;
        if (!revision.formerNumbers.isEmpty()) {
            QList<QDateTime> writes{revision.lastWritten};
            if (earlier.lastWritten > earlier.time)
                writes << earlier.lastWritten;
            if (revision.isCurrent)
                writes << lastWriteTo(history.workload);
            if (index + 1 < revisions.size() && revisions[index + 1].formerNumbers.isEmpty())
                writes << revisions[index + 1].created;
            writes.removeIf([&earliest](const QDateTime &time) { return !time.isValid() || time < earliest; });
            revision.time = writes.isEmpty() ? earliest : *std::min_element(writes.begin(), writes.end());
        }
        revision.time = std::max(revision.time, earliest);
    }
}

Result<RolloutHistory> readHistory(const ObjectRef &workload, const QJsonObject &json, const Worker &worker)
{
    ResourceQuery query{revisionKindOf(workload.kind), workload.namespaceName};
    query.labelSelector = selectorText(json[u"spec"][u"selector"].toObject());
    QList<QJsonObject> records;
    QByteArray token;
    for (int page = 0; page < mostPagesOfRecords; ++page) {
        const QByteArray target = query.target({{"limit", QByteArray::number(recordsInAPage)}, {"continue", token}});
        const Result<QByteArray> body =
            worker.await(workload.cluster->request({"GET", target, {{"Accept", "application/json"}}, {}}, nullptr));
        if (!body)
            return body.error();
        const QJsonObject list = parseJson(*body).object();
        if (!list.contains(u"kind"))
            return notKubernetes();
        for (const QJsonValue item : list[u"items"].toArray())
            records.append(item.toObject());
        token = list[u"metadata"][u"continue"].toString().toUtf8();
        if (token.isEmpty())
            return RolloutHistory::of(json, records);
    }
    return Error(Error::Kind::Rejected, Tr::tr("%1 has more revisions than the limit of %L2.")
                                            .arg(placeOf(workload))
                                            .arg(recordsInAPage * mostPagesOfRecords));
}

} // namespace

bool hasRollouts(const ResourceKind &kind)
{
    return isRestartable(kind);
}

Revision Revision::of(const QJsonObject &record)
{
    const QJsonValue metadata = record[u"metadata"];
    Revision revision;
    revision.name = metadata[u"name"].toString();
    revision.uid = metadata[u"uid"].toString();
    revision.annotations = metadata[u"annotations"].toObject();
    revision.changeCause = revision.annotations.value(u"kubernetes.io/change-cause").toString();
    revision.time = revision.created = QDateTime::fromString(metadata[u"creationTimestamp"].toString(), Qt::ISODate);
    revision.lastWritten = lastWriteTo(record);
    if (record.contains(u"revision")) {
        revision.number = record[u"revision"].toInteger();
        revision.podTemplate = withoutControllerFields(record[u"data"][u"spec"][u"template"].toObject());
        // Only its number can change. The two times of its creation may lie on either side of a second.
        if (revision.created.secsTo(revision.lastWritten) > 1)
            revision.time = revision.lastWritten;
        return revision;
    }
    revision.number = revision.annotations.value(u"deployment.kubernetes.io/revision").toString().toLongLong();
    revision.podTemplate = withoutControllerFields(record[u"spec"][u"template"].toObject());
    const QString former = revision.annotations.value(u"deployment.kubernetes.io/revision-history").toString();
    for (const QString &word : former.split(u',')) {
        if (const qint64 number = word.toLongLong(); number > 0 && number < revision.number)
            revision.formerNumbers.append(number);
    }
    return revision;
}

RolloutHistory RolloutHistory::of(const QJsonObject &workload, const QList<QJsonObject> &records)
{
    RolloutHistory history{workload, {}};
    const QString uid = workload[u"metadata"][u"uid"].toString();
    for (const QJsonObject &record : records) {
        if (isControlledBy(record, uid))
            history.revisions.append(Revision::of(record));
    }
    // A ReplicaSet that has just been adopted has no number yet.
    history.revisions.removeIf([](const Revision &each) { return each.number <= 0; });
    std::stable_sort(history.revisions.begin(), history.revisions.end(),
                     [](const Revision &a, const Revision &b) { return a.number < b.number; });
    markCurrent(history);
    estimateRollbackTimes(history);
    return history;
}

const Revision *RolloutHistory::find(qint64 number) const
{
    const auto found = std::ranges::find(revisions, number, &Revision::number);
    return found == revisions.end() ? nullptr : &*found;
}

const Revision *RolloutHistory::before(qint64 number) const
{
    const Revision *nearest = nullptr;
    qint64 nearestNumber = 0;
    for (const Revision &revision : revisions) {
        for (const qint64 held : revision.formerNumbers + QList{revision.number}) {
            if (held < number && held > nearestNumber) {
                nearest = &revision;
                nearestNumber = held;
            }
        }
    }
    const Revision *own = find(number);
    if (nearestNumber == number - 1 || !own)
        return nearest;
    // A ControllerRevision forgets its former number, but it is older than what replaced it.
    for (const Revision &revision : revisions) {
        const bool wasRenumbered = revision.number > number && revision.created <= own->time && revision.isRollback();
        if (wasRenumbered && revision.formerNumbers.isEmpty() && (!nearest || revision.created >= nearest->created))
            nearest = &revision;
    }
    return nearest;
}

const Revision *RolloutHistory::current() const
{
    const auto found = std::ranges::find(revisions, true, &Revision::isCurrent);
    return found == revisions.end() ? nullptr : &*found;
}

const Revision *RolloutHistory::previous() const
{
    return revisions.size() < 2 ? nullptr : &revisions[revisions.size() - 2];
}

QJsonObject podTemplateOf(const QJsonObject &workload)
{
    const QJsonValue spec = workload[u"spec"];
    const QJsonValue holder = spec[u"jobTemplate"].isObject() ? spec[u"jobTemplate"][u"spec"] : spec;
    return withoutControllerFields(holder[u"template"].toObject());
}

ResourceKind revisionKindOf(const ResourceKind &workload)
{
    if (workload.is(u"deployments.apps"))
        return ResourceKind::replicaSets();
    return {u"apps"_s, u"v1"_s, u"controllerrevisions"_s, u"ControllerRevision"_s};
}

Job<RolloutHistory> *fetchHistory(const ObjectRef &workload, QObject *owner)
{
    return runOnWorker<RolloutHistory>(owner, [workload](Worker &worker) -> Result<RolloutHistory> {
        const Result<QJsonObject> json = worker.await(fetchObject(workload, nullptr));
        return json ? readHistory(workload, *json, worker) : json.error();
    });
}

Job<RolloutHistory> *fetchHistory(const ObjectRef &workload, const QJsonObject &json, QObject *owner)
{
    return runOnWorker<RolloutHistory>(
        owner, [workload, json](Worker &worker) { return readHistory(workload, json, worker); });
}

} // namespace Podhatch
