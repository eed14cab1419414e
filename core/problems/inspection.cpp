#include "core/problems/inspection.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/kinds/builtin/workload.h"
#include "core/kinds/helpermarks.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Whoever has started one of Podhatch's helpers is told what is wrong with it, and its Job ends by failing. An event
// has no labels, and outlasts its object. A pod that is well still counts among the pods.
bool concernsOnlyAHelper(const Item &item)
{
    if (item.source == Source::Warnings)
        return item.owner.name.startsWith(helperPrefix);
    return item.name.startsWith(helperPrefix) && !item.label(helperLabel).isEmpty()
        && item.pod().health != Health::Good;
}

} // namespace

bool RolloutFacts::made(const Item &pod) const
{
    if (!newest)
        return false;
    if (newest->source == Source::ReplicaSets)
        return pod.owner.uid == newest->uid;
    // A StatefulSet's pods have the revision's whole name there, and a DaemonSet's have its end.
    const QStringView hash = pod.label(u"controller-revision-hash");
    return !hash.isEmpty() && newest->name.endsWith(hash);
}

Inspection::Inspection(const Inventory &inventory, qint64 now)
    : m_inventory(inventory)
    , m_now(now)
{
    for (const SourceDescription &each : SourceDescription::all()) {
        m_sources.insert(each.kind.groupKind(), each.source);
        m_kinds.insert(each.kind.groupKind(), each.kind);
        m_items[each.source] = {};
    }
    for (const ResourceKind &kind : inventory.kinds) {
        if (kind.isPreferred)
            m_kinds.insert(kind.groupKind(), kind);
    }
    for (const Shelf &shelf : inventory.shelves) {
        m_shelves.insert({int(shelf.source), shelf.namespaceName}, &shelf);
        Items &items = m_items[shelf.source];
        for (const ItemPtr &item : shelf.items) {
            if (!concernsOnlyAHelper(*item))
                items.append(item.get());
        }
    }
    for (const Source source : {Source::ReplicaSets, Source::ControllerRevisions}) {
        for (const Item *revision : all(source)) {
            if (revision->podTemplate().revision > 0)
                m_revisions[revision->owner.uid].append(revision);
        }
    }
    for (const Item *event : all(Source::Warnings))
        m_warnings[event->owner.uid].append(event);
    for (const Item *node : all(Source::Nodes)) {
        if (const QJsonValue ready = conditionIn(node->status(), u"Ready");
            ready[u"status"] == "False"_L1 || ready[u"status"] == "Unknown"_L1)
            m_lostNodes.insert(node->name);
    }
}

const Inspection::Items &Inspection::all(Source source) const
{
    return m_items.at(source);
}

const Shelf *Inspection::shelfOf(Source source, const QString &namespaceName) const
{
    const Shelf *whole = m_shelves.value({int(source), QString()});
    return whole ? whole : m_shelves.value({int(source), namespaceName});
}

const Item *Inspection::find(Source source, const QString &namespaceName, const QString &name) const
{
    const Shelf *shelf = shelfOf(source, namespaceName);
    return shelf ? shelf->items.value({namespaceName, name}).get() : nullptr;
}

bool Inspection::knows(Source source, const QString &namespaceName) const
{
    const Shelf *shelf = shelfOf(source, namespaceName);
    return shelf && shelf->isSettled && !shelf->error;
}

std::optional<Error> Inspection::failureOf(Source source, const QString &namespaceName) const
{
    const Shelf *shelf = shelfOf(source, namespaceName);
    return shelf ? shelf->error : std::nullopt;
}

bool Inspection::isLeaving(const Item &item) const
{
    const Item *space = find(Source::Namespaces, {}, item.namespaceName);
    return item.deleted || (space && space->deleted);
}

bool Inspection::hasCome(qint64 time)
{
    if (time > m_now && (m_nextDue == 0 || time < m_nextDue))
        m_nextDue = time;
    return time <= m_now;
}

ObjectRef Inspection::refTo(const Item &item) const
{
    const ResourceKind &kind = SourceDescription::of(item.source).kind;
    return {m_inventory.cluster, m_kinds.value(kind.groupKind()), item.namespaceName, item.name, item.uid};
}

ObjectRef Inspection::refTo(const Controller &named, const QString &namespaceName) const
{
    ResourceKind kind = m_kinds.value(named.kind);
    if (kind.kind.isEmpty()) {
        kind.kind = named.kind.section(u'.', 0, 0);
        kind.group = named.kind.section(u'.', 1);
    }
    // The kubelet's events have a node's name in the place of its UID.
    return {m_inventory.cluster, kind, kind.isNamespaced ? namespaceName : QString(), named.name,
            named.uid == named.name ? QString() : named.uid};
}

const Item *Inspection::controllerOf(const Item &item) const
{
    const auto source = m_sources.constFind(item.owner.kind);
    const Item *found = source == m_sources.cend() ? nullptr : find(*source, item.namespaceName, item.owner.name);
    return found && found->uid == item.owner.uid ? found : nullptr;
}

Principal Inspection::principalOf(const Item &item) const
{
    const auto isGoBetween = [](const Item &each) {
        // A node controls the mirrors of its static pods.
        return !each.owner.name.isEmpty() && each.owner.kind != "Node"_L1
            && (each.source == Source::Pods || each.source == Source::ReplicaSets
                || (each.source == Source::Jobs && each.owner.kind == "CronJob.batch"_L1));
    };
    const Item *known = &item;
    for (int step = 0; step < 2 && isGoBetween(*known); ++step) {
        if (const Item *controller = controllerOf(*known)) {
            known = controller;
            continue;
        }
        // Without the ReplicaSet, its name still tells the Deployment's.
        const QString hash = u'-' + known->label(u"pod-template-hash").toString();
        if (known->owner.kind == "ReplicaSet.apps"_L1 && hash.size() > 1 && known->owner.name.endsWith(hash)) {
            const QString name = known->owner.name.chopped(hash.size());
            if (const Item *deployment = find(Source::Deployments, item.namespaceName, name))
                return {refTo(*deployment), deployment};
            if (!knows(Source::Deployments, item.namespaceName))
                return {refTo(Controller{u"Deployment.apps"_s, name, {}}, item.namespaceName)};
        }
        return {refTo(known->owner, item.namespaceName)};
    }
    return {refTo(*known), known};
}

RolloutFacts Inspection::rolloutOf(const Item &workload) const
{
    RolloutFacts rollout;
    const Items revisions = m_revisions.value(workload.uid);
    if (!revisions.isEmpty()) {
        rollout.newest =
            *std::ranges::max_element(revisions, {}, [](const Item *each) { return each->podTemplate().revision; });
        rollout.revision = rollout.newest->podTemplate().revision;
        rollout.time = rollout.newest->created;
    }
    const QJsonValue status = workload.status();
    const QJsonValue strategy = workload.spec()[u"updateStrategy"];
    const bool isHeld = isPaused(workload.json);
    rollout.canUndo = revisions.size() > 1 && !isHeld;
    if (workload.source == Source::Deployments) {
        const QJsonValue progress = conditionIn(status, u"Progressing");
        const bool isCurrent =
            status[u"observedGeneration"].toInteger() >= workload.json[u"metadata"][u"generation"].toInteger();
        rollout.isOverdue = !isHeld && isCurrent && progress[u"reason"] == "ProgressDeadlineExceeded"_L1;
        rollout.isUnderWay = status[u"replicas"].toInt() > status[u"updatedReplicas"].toInt()
                          || (progress.isObject() && progress[u"reason"] != "NewReplicaSetAvailable"_L1);
        if (rollout.newest && rollout.newest->podTemplate().isReused)
            rollout.time = std::max(rollout.time, secondsAt(progress[u"lastUpdateTime"]));
    } else if (workload.source == Source::StatefulSets) {
        const int partition = strategy[u"rollingUpdate"][u"partition"].toInt();
        const bool restsAtPartition =
            partition > 0 && status[u"updatedReplicas"].toInt() >= workload.spec()[u"replicas"].toInt(1) - partition;
        rollout.isUnderWay = status[u"currentRevision"] != status[u"updateRevision"] && !restsAtPartition;
    } else if (workload.source == Source::DaemonSets) {
        rollout.isUnderWay = status[u"updatedNumberScheduled"].toInt() < status[u"desiredNumberScheduled"].toInt();
    }
    // Under OnDelete nothing rolls, and the status may name an old revision for ever.
    rollout.isUnderWay &= !isHeld && strategy[u"type"] != "OnDelete"_L1;
    return rollout;
}

bool Inspection::isOnLostNode(const Item &pod) const
{
    return m_lostNodes.contains(pod.pod().node);
}

const WarningFacts *Inspection::warningOn(const Item &item, QStringView reason, bool (*accepts)(const QString &))
{
    // Controllers repeat a complaint at growing intervals, of up to 17 minutes.
    constexpr qint64 lifetime = 1200;
    const WarningFacts *latest = nullptr;
    const Items events = m_warnings.value(item.uid);
    for (const Item *event : events) {
        const WarningFacts &each = event->warning();
        if (each.reason == reason
            && (!latest || std::tie(each.last, each.message) > std::tie(latest->last, latest->message))
            && (!accepts || accepts(each.message)))
            latest = &each;
    }
    return latest && !hasCome(latest->last + lifetime) ? latest : nullptr;
}

void Inspection::report(Problem problem)
{
    problem.text = oneSafeLine(problem.text);
    const Problem::Step open{Problem::Step::Action::Open, problem.object};
    if (!problem.isRelease() && !problem.object.kind.resource.isEmpty() && !problem.steps.contains(open))
        problem.steps.append(open);
    problems.append(std::move(problem));
}

void Inspection::cannotCheck(const QString &what, const Error &why)
{
    if (std::ranges::find(unchecked, what, &Unchecked::what) == unchecked.end())
        unchecked.append({what, why});
}

QString oneSafeLine(const QString &text)
{
    constexpr qsizetype longest = 400;
    return bounded(printable(bounded(text, 4 * longest).simplified()), longest);
}

QString capitalised(QString text)
{
    if (!text.isEmpty())
        text[0] = text[0].toUpper();
    return text;
}

} // namespace Podhatch
