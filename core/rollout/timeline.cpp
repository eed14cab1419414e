#include "core/rollout/timeline.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/pod.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype longestEntryText = 2000;

// Tells a workload's events from the others of its namespace.
class Kinship
{
public:
    explicit Kinship(const TimelineFacts &facts)
        : m_kind(facts.history.workload[u"kind"].toString())
        , m_name(facts.history.workload[u"metadata"][u"name"].toString())
        , m_uids(facts.podUids)
    {
        const QJsonValue metadata = facts.history.workload[u"metadata"];
        const QString uid = metadata[u"uid"].toString();
        m_created = QDateTime::fromString(metadata[u"creationTimestamp"].toString(), Qt::ISODate);
        m_uids << uid;
        for (const Revision &revision : facts.history.revisions) {
            m_uids << revision.uid;
            m_stems << stemOf(revision.name);
        }
        for (const ObjectEvent &event : facts.events) {
            if (event.uid == uid)
                m_mentioned << event.message.section(u' ', -1);
        }
    }

    bool concerns(const ObjectEvent &event) const
    {
        if (m_uids.contains(event.uid))
            return true;
        return event.kind == "Pod"_L1 && event.last >= m_created && wasOwnPod(event.name);
    }

private:
    static QString stemOf(const QString &maker) { return QString(maker + u'-').left(58); }

    // Events outlive their pods, and then only the name is left to go by.
    bool wasOwnPod(const QString &pod) const
    {
        static const QRegularExpression ordinal(uR"(\A-\d+\z)"_s);
        if (m_kind == "StatefulSet"_L1)
            return pod.startsWith(m_name) && pod.sliced(m_name.size()).contains(ordinal);
        const QString stem = pod.left(pod.size() - 5);
        // A Job of the same name would name its pods alike. A DaemonSet's own events end in the names of its pods.
        if (m_kind == "DaemonSet"_L1)
            return stem == stemOf(m_name) && m_mentioned.contains(pod);
        return m_stems.contains(stem);
    }

    QString m_kind;
    QString m_name;
    QDateTime m_created;
    QSet<QString> m_uids;
    QSet<QString> m_stems;
    QSet<QString> m_mentioned;
};

// Gathers entries, and folds those that share a key.
class EntryFolder
{
public:
    void add(const TimelineEntry &entry)
    {
        const auto known = m_places.constFind(entry.key);
        if (known == m_places.cend()) {
            m_places.insert(entry.key, m_entries.size());
            m_entries.append(entry);
            return;
        }
        TimelineEntry &folded = m_entries[*known];
        folded.count += entry.count;
        folded.since = std::min(folded.since, entry.since);
        if (entry.time <= folded.time) {
            folded.pods.append(entry.pods);
            return;
        }
        folded.time = entry.time;
        folded.text = entry.text;
        for (const QString &pod : entry.pods)
            folded.pods.prepend(pod);
    }

    // Times have whole seconds, so within one the cause is put before its effects.
    QList<TimelineEntry> finished()
    {
        for (TimelineEntry &entry : m_entries) {
            entry.pods.removeDuplicates();
            if (entry.pods.size() > 1)
                entry.source = ResourceKind::pods().counted(entry.pods.size());
        }
        const auto rank = [](const TimelineEntry &entry) {
            const qsizetype stage =
                QStringList{u"Scheduled"_s, u"Pulling"_s, u"Pulled"_s, u"Created"_s, u"Started"_s}.indexOf(entry.title);
            return std::tuple(entry.time.toSecsSinceEpoch(), entry.kind, entry.revision, !entry.pods.isEmpty(),
                              entry.health == Health::Waiting, stage, !entry.source.isEmpty(), entry.key);
        };
        std::vector<std::pair<decltype(rank({})), qsizetype>> order;
        order.reserve(m_entries.size());
        for (qsizetype index = 0; index < m_entries.size(); ++index)
            order.emplace_back(rank(m_entries[index]), index);
        std::ranges::sort(order, std::greater());
        QList<TimelineEntry> sorted;
        for (const auto &each : order)
            sorted.append(m_entries[each.second]);
        return sorted;
    }

private:
    QList<TimelineEntry> m_entries;
    QHash<QString, qsizetype> m_places;
};

TimelineEntry entryForRevision(const Revision &revision, qint64 number, const QDateTime &time, const QString &text)
{
    return {.kind = TimelineEntry::Kind::Revision,
            .key = u"revision %1"_s.arg(number),
            .time = time,
            .since = time,
            .title = Tr::tr("Revision %1").arg(number),
            .text = text,
            .revision = number,
            .record = revision.uid};
}

void addRevisions(EntryFolder &folder, const RolloutHistory &history)
{
    for (const Revision &revision : history.revisions) {
        TimelineEntry entry = entryForRevision(revision, revision.number, revision.time, summaryOf(history, revision));
        entry.source = printable(bounded(revision.changeCause, longestEntryText));
        entry.isCurrent = revision.isCurrent;
        folder.add(entry);
        if (revision.formerNumbers.isEmpty())
            continue;
        // Of its earlier turns, only the first has a known time.
        Revision first = revision;
        first.number = revision.formerNumbers.first();
        first.formerNumbers.clear();
        first.time = first.created;
        entry = entryForRevision(revision, first.number, first.created, summaryOf(history, first));
        entry.source = Tr::tr("now revision %1").arg(revision.number);
        folder.add(entry);
    }
}

// What is left of a message without what differs from pod to pod and from time to time.
QString gistOf(const ObjectEvent &event, bool isAboutWorkload)
{
    static const QRegularExpression varying(uR"([\w\-]*\d[\w.\-]*)"_s);
    if (event.isWarning)
        return event.message.left(longestEntryText).replace(event.name, QString()).remove(varying);
    // Each step of a Deployment's scaling is worth a line. The making of each pod is not.
    return isAboutWorkload && event.kind == "Deployment"_L1 ? event.message.left(longestEntryText) : QString();
}

void addOwnEvents(EntryFolder &folder, const TimelineFacts &facts)
{
    const Kinship kinship(facts);
    const QList<Revision> &revisions = facts.history.revisions;
    const QString uid = facts.history.workload[u"metadata"][u"uid"].toString();
    const bool isDeployment = facts.history.workload[u"kind"] == "Deployment"_L1;
    for (const ObjectEvent &event : facts.events) {
        if (!kinship.concerns(event))
            continue;
        const bool isOfPod = event.kind == "Pod"_L1;
        const auto next = std::ranges::upper_bound(revisions, event.last, std::less(), &Revision::time);
        const qint64 revision = next == revisions.begin() ? 0 : std::prev(next)->number;
        QString family = event.name;
        if (isOfPod)
            family = isDeployment ? event.name.left(event.name.size() - 5) : QString();
        const QStringList key{QString::number(revision),      event.kind, family, event.reason, event.part,
                              gistOf(event, event.uid == uid)};
        folder.add({.key = key.join(u'\n'),
                    .health = event.isWarning ? Health::Waiting : Health::Unknown,
                    .time = event.last,
                    .since = event.first,
                    .title = bounded(event.reason, 100),
                    .text = bounded(event.message, longestEntryText),
                    .source = event.uid == uid ? QString() : QString(event.kind.toLower() + u'/' + event.name),
                    .count = event.count,
                    .pods = isOfPod ? QStringList{event.name} : QStringList()});
    }
}

QString causeOfRestart(const Pod::Container &container, const QJsonValue &ended)
{
    const int status = ended[u"exitCode"].toInt();
    const QString reason = ended[u"reason"].toString();
    const QString limit = container.spec[u"resources"][u"limits"][u"memory"].toString();
    if (!ended.isObject() || reason == "Unknown"_L1 || reason == "ContainerStatusUnknown"_L1)
        return Tr::tr("Its node no longer knows why.");
    if (reason == "OOMKilled"_L1)
        return limit.isEmpty() ? Tr::tr("Killed for lack of memory.")
                               : Tr::tr("Killed for passing its memory limit of %1.").arg(limit);
    if (reason == "StartError"_L1 || reason == "ContainerCannotRun"_L1)
        return Tr::tr("Its command could not be started.");
    if (status == 137 || status == 143)
        return Tr::tr("Stopped by a signal, with exit status %1.").arg(status);
    return Tr::tr("Ended with exit status %1.").arg(status);
}

void addRestarts(EntryFolder &folder, const QJsonObject &json)
{
    const Pod pod = Pod::fromJson(json);
    const QJsonValue labels = json[u"metadata"][u"labels"];
    const QString hash = labels[u"pod-template-hash"].toString(labels[u"controller-revision-hash"].toString());
    for (const Pod::Container &container : pod.everyContainer) {
        if (container.restarts() <= 0)
            continue;
        const QJsonValue ended = container.status[u"lastState"][u"terminated"];
        QDateTime time;
        for (const QJsonValue &stamp : {ended[u"finishedAt"], container.status[u"state"][u"running"][u"startedAt"],
                                        json[u"metadata"][u"creationTimestamp"]}) {
            if (!time.isValid())
                time = QDateTime::fromString(stamp.toString(), Qt::ISODate);
        }
        const QString cause = printable(bounded(causeOfRestart(container, ended), longestEntryText));
        const QString name = printable(bounded(container.name, 100));
        folder.add({.kind = TimelineEntry::Kind::Restart,
                    .key = QStringList{u"restart"_s, hash, name, cause}.join(u'\n'),
                    .health = Health::Bad,
                    .time = time,
                    .since = time,
                    .title = Tr::tr("%1 restarted").arg(name),
                    .text = cause,
                    .source = "pod/"_L1 + printable(pod.name),
                    .count = container.restarts(),
                    .pods = {printable(pod.name)},
                    .container = name});
    }
}

} // namespace

QList<TimelineEntry> timelineOf(const TimelineFacts &facts)
{
    EntryFolder folder;
    addRevisions(folder, facts.history);
    addOwnEvents(folder, facts);
    for (const QJsonObject &pod : facts.restartedPods)
        addRestarts(folder, pod);
    return folder.finished();
}

} // namespace Podhatch
