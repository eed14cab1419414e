#include "core/logs/logfeeds.h"

#include "core/cluster/guard.h"
#include "core/kinds/kinddescription.h"

#include <QDateTime>

using namespace Qt::StringLiterals;

namespace Podhatch {

LogFeeds::LogFeeds(LogDocument &document, LogFeed::Choice choice, const LogOptions &options, QObject *parent)
    : QObject(parent)
    , m_document(document)
    , m_choice(std::move(choice))
    , m_options(options)
{
    m_options.marksLines = true;
    m_options.findsLastCrash = true;
}

void LogFeeds::add(const QList<ObjectRef> &objects)
{
    for (const ClusterPtr &cluster : clustersOf(objects)) {
        QList<ObjectRef> own = objects;
        own.removeIf([&cluster](const ObjectRef &object) { return object.cluster != cluster; });
        const qsizetype index = m_parts.size();
        auto *feed = new LogFeed(
            cluster, own, m_choice, m_options, [this, index](const LogFeed::Line &line) { take(index, line); }, this);
        m_parts.append({cluster, feed});
        connect(cluster.get(), &Cluster::marksChanged, this, &LogFeeds::changed);
        connect(feed, &LogFeed::delivered, &m_document, &LogDocument::appended);
        connect(feed, &LogFeed::changed, this, [this, index] { follow(index); });
    }
    emit changed();
}

void LogFeeds::follow(qsizetype index)
{
    Part &part = m_parts[index];
    if (const WatchState state = part.feed->state();
        state.error || state.phase != WatchState::Phase::Loading || !part.state.error)
        part.state = state;
    const QList<LogFeed::Source> &sources = part.feed->sources();
    for (qsizetype each = 0; each < sources.size(); ++each) {
        if (each == part.sources.size()) {
            part.sources.append(int(m_sources.size()));
            m_sources.append({part.cluster, sources[each].container});
        }
        Source &source = m_sources[part.sources[each]];
        const bool isLive = sources[each].state.phase == WatchState::Phase::Live;
        if (std::exchange(source.isLive, isLive) != isLive && isLive)
            source.liveSince = std::max(m_latest, QDateTime::currentMSecsSinceEpoch() * 1'000'000);
    }
    emit changed();
}

void LogFeeds::take(qsizetype index, const LogFeed::Line &line)
{
    if (line.source >= m_parts[index].sources.size())
        follow(index);
    const int source = m_parts[index].sources[line.source];
    m_document.append(source, line.time, line.text, line.isRemark, line.mark);
    // Only history is sorted in. Otherwise a cluster whose clock is behind would keep the lines moving for ever.
    if (m_parts.size() > 1 && line.time < m_latest && line.time < m_sources[source].liveSince)
        m_document.sortSoon();
    m_latest = std::max(m_latest, line.time);
}

QStringList LogFeeds::containerNames() const
{
    QStringList names;
    for (const Part &part : m_parts)
        names += part.feed->containerNames();
    names.removeDuplicates();
    return names;
}

int LogFeeds::leftOut() const
{
    int count = 0;
    for (const Part &part : m_parts)
        count += part.feed->leftOut();
    return count;
}

WatchState::Phase LogFeeds::phase() const
{
    using Phase = WatchState::Phase;
    QList<Phase> phases;
    for (const Part &part : m_parts)
        phases.append(part.state.phase);
    for (const Phase phase : {Phase::Live, Phase::Loading, Phase::Retrying}) {
        if (phases.contains(phase))
            return phase;
    }
    return Phase::Stopped;
}

Job<QList<ObjectRef>> *fetchCounterparts(const QList<ObjectRef> &objects, const ClusterPtr &cluster, QObject *owner)
{
    return runOnWorker<QList<ObjectRef>>(owner, [objects, cluster](Worker &worker) {
        const ResourceKinds &workloads = kindsForPods();
        QList<ObjectRef> counterparts;
        for (ObjectRef object : objects) {
            for (int step = 0; step < 2 && (object.kind.isPods() || object.kind.kind == "ReplicaSet"_L1); ++step) {
                const Result<QJsonObject> json = worker.await(fetchObject(object, nullptr));
                const Owner above = (json ? ownerOf(*json) : std::nullopt).value_or(Owner());
                const auto kind = std::ranges::find(workloads, above.kind, &ResourceKind::kind);
                // A StatefulSet's pods have the same names everywhere.
                if (kind == workloads.end() || !kind->isNamespaced || above.kind == "StatefulSet"_L1)
                    break;
                object = {object.cluster, *kind, object.namespaceName, above.name};
            }
            if (const ObjectRef there{cluster, object.kind, object.namespaceName, object.name};
                !counterparts.contains(there))
                counterparts.append(there);
        }
        return counterparts;
    });
}

} // namespace Podhatch
