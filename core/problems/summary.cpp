#include "core/problems/summary.h"

#include "core/base/tr.h"
#include "core/kinds/cellmeaning.h"
#include "core/kinds/kinddescription.h"
#include "core/usage/allowance.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// With several namespaces, those that failed are named as unchecked, and the others still count.
bool hasListOf(const Inspection &inspection, Source source)
{
    bool hasOne = false;
    for (const Shelf &shelf : inspection.inventory().shelves) {
        if (shelf.source == source && !shelf.isSettled)
            return false;
        hasOne |= shelf.source == source && !shelf.error;
    }
    return hasOne;
}

// Of a CronJob's runs only the last counts, or one that runs each minute would be all that ever changed.
void addEndedJobs(const Inspection &inspection, QList<Survey::Change> &changes)
{
    QHash<QString, std::pair<qint64, const Item *>> latest;
    for (const Item *job : inspection.all(Source::Jobs)) {
        for (const QStringView type : {QStringView(u"Complete"), QStringView(u"Failed")}) {
            const QJsonValue end = conditionIn(job->status(), type);
            if (end[u"status"] != "True"_L1)
                continue;
            auto &entry = latest[job->owner.kind == "CronJob.batch"_L1 ? job->owner.uid : job->uid];
            if (const qint64 time = secondsAt(end[u"lastTransitionTime"]); time >= entry.first)
                entry = {time, job};
        }
    }
    for (const auto &[time, job] : std::as_const(latest)) {
        const qint64 start = secondsAt(job->status()[u"startTime"]);
        const bool isComplete = conditionIn(job->status(), u"Complete")[u"status"] == "True"_L1;
        const QString text = isComplete ? Tr::tr("completed in %1") : Tr::tr("failed after %1");
        changes.append({Survey::Change::What::Job, inspection.refTo(*job), time, 0,
                        text.arg(formatAge(time - (start ? start : job->created)))});
    }
}

} // namespace

std::optional<Survey::PodCounts> countPods(const Inspection &inspection)
{
    if (!hasListOf(inspection, Source::Pods))
        return {};
    Survey::PodCounts counts;
    for (const Item *item : inspection.all(Source::Pods)) {
        const PodFacts &pod = item->pod();
        if (pod.hasEnded)
            ++counts.finished;
        else if (pod.health == Health::Good && !inspection.isOnLostNode(*item))
            ++counts.well;
        else
            ++(pod.health == Health::Bad ? counts.fault : counts.warning);
    }
    return counts;
}

std::optional<QList<Survey::Node>> listNodes(const Inspection &inspection)
{
    if (!hasListOf(inspection, Source::Nodes))
        return {};
    QHash<QString, qsizetype> pods;
    for (const Item *pod : inspection.all(Source::Pods))
        pods[pod->pod().node] += pod->pod().hasEnded ? 0 : 1;
    QList<Survey::Node> nodes;
    for (const Item *node : inspection.all(Source::Nodes)) {
        const Amounts room = allocatableOf(node->json);
        nodes.append({.object = inspection.refTo(*node),
                      .health = KindDescription::of(u"", u"Node").verdictOn(node->json).health,
                      .isReady = conditionIn(node->status(), u"Ready")[u"status"] == "True"_L1,
                      .isCordoned = node->spec()[u"unschedulable"].toBool(),
                      .cores = room.cpu,
                      .memory = room.memory,
                      .pods = pods.value(node->name),
                      .created = node->created});
    }
    std::sort(nodes.begin(), nodes.end(),
              [](const Survey::Node &one, const Survey::Node &other) { return one.object.name < other.object.name; });
    return nodes;
}

std::optional<QList<Survey::Warning>> recentWarnings(Inspection &inspection)
{
    if (!hasListOf(inspection, Source::Warnings))
        return {};
    Inspection::Items events = inspection.all(Source::Warnings);
    std::sort(events.begin(), events.end(), [](const Item *one, const Item *other) {
        return std::tie(one->warning().last, one->name) > std::tie(other->warning().last, other->name);
    });
    QList<Survey::Warning> warnings;
    QHash<QStringList, qsizetype> places;
    for (const Item *event : std::as_const(events)) {
        const WarningFacts &facts = event->warning();
        // They leave by the minute, so that a cluster with many is not assessed again for each.
        if (inspection.hasCome((facts.last / 60 + 61) * 60))
            break;
        const Item *about = inspection.controllerOf(*event);
        const ObjectRef object =
            about ? inspection.principalOf(*about).object : inspection.refTo(event->owner, event->namespaceName);
        const QStringList key{object.kind.kind, object.namespaceName, object.name, facts.reason};
        if (const auto place = places.constFind(key); place != places.cend()) {
            warnings[*place].count += facts.count;
        } else if (warnings.size() < Survey::mostWarnings) {
            places.insert(key, warnings.size());
            warnings.append({object, oneSafeLine(facts.reason), oneSafeLine(facts.message), facts.count, facts.last});
        }
    }
    return warnings;
}

std::optional<QList<Survey::Change>> recentChanges(const Inspection &inspection)
{
    using Change = Survey::Change;
    if (!hasListOf(inspection, Source::Deployments) || !hasListOf(inspection, Source::ReplicaSets))
        return {};
    QList<Change> changes;
    const QString revision = Tr::tr("revision %1");
    for (const Source source : {Source::Deployments, Source::StatefulSets, Source::DaemonSets}) {
        for (const Item *workload : inspection.all(source)) {
            if (const RolloutFacts rollout = inspection.rolloutOf(*workload); rollout.newest)
                changes.append({Change::What::Rollout, inspection.refTo(*workload), rollout.time, rollout.revision,
                                revision.arg(rollout.revision)});
        }
    }
    addEndedJobs(inspection, changes);
    for (const ReleaseFacts &each : releasesIn(inspection))
        changes.append({Change::What::Release, each.release, each.revision.changed, each.revision.number,
                        revision.arg(each.revision.number) + u' ' + each.revision.status, each.record});

    const qsizetype kept = std::min(changes.size(), Survey::mostChanges);
    std::partial_sort(changes.begin(), changes.begin() + kept, changes.end(),
                      [](const Change &one, const Change &other) {
                          return std::tie(other.time, one.object.name, one.object.namespaceName, one.what)
                               < std::tie(one.time, other.object.name, other.object.namespaceName, other.what);
                      });
    return changes.first(kept);
}

QList<ReleaseFacts> releasesIn(const Inspection &inspection)
{
    using Storage = HelmRevision::Storage;
    QList<HelmRevision> revisions;
    for (const Source source : {Source::Secrets, Source::ConfigMaps}) {
        for (const Item *record : inspection.all(source)) {
            if (record->label(u"owner") != u"helm" || inspection.isLeaving(*record))
                continue;
            TableRow row{record->uid, record->name, record->namespaceName, record->created};
            row.labels = record->labels;
            if (const auto revision =
                    HelmRevision::fromRow(source == Source::Secrets ? Storage::Secret : Storage::ConfigMap, row))
                revisions.append(*revision);
        }
    }
    QList<ReleaseFacts> releases;
    const ClusterPtr &cluster = inspection.inventory().cluster;
    for (const HelmRevision &each : latestRevisions(revisions))
        releases.append(
            {each,
             {cluster, Problem::releaseKind(), each.namespaceName, each.release},
             {cluster, HelmRevision::kindOf(each.storage), each.namespaceName, each.recordName, each.recordUid}});
    return releases;
}

} // namespace Podhatch
