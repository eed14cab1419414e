#include "core/usage/usagepoll.h"

#include "core/cluster/recovery.h"
#include "core/threads/threads.h"
#include "core/usage/boundedrequest.h"
#include "core/usage/fetchusage.h"
#include "core/usage/sourcememory.h"

#include <QDateTime>

namespace Podhatch {

namespace {

// A cluster's history outlasts its polls, but not the cluster.
struct ClusterFeed
{
    std::weak_ptr<Cluster> cluster;
    std::shared_ptr<UsageHistory> history = std::make_shared<UsageHistory>();
    QList<std::weak_ptr<UsagePoll>> polls = {};
};

ClusterFeed &feedOf(const ClusterPtr &cluster)
{
    static QList<ClusterFeed> feeds;
    feeds.removeIf([](const ClusterFeed &feed) { return feed.cluster.expired(); });
    for (ClusterFeed &feed : feeds) {
        if (feed.cluster.lock() == cluster)
            return feed;
    }
    feeds.append({cluster});
    return feeds.last();
}

} // namespace

std::shared_ptr<UsagePoll> UsagePoll::shared(const ClusterPtr &cluster, const UsageQuery &query)
{
    ClusterFeed &feed = feedOf(cluster);
    feed.polls.removeIf([](const std::weak_ptr<UsagePoll> &poll) { return poll.expired(); });
    for (const std::weak_ptr<UsagePoll> &each : std::as_const(feed.polls)) {
        if (const std::shared_ptr<UsagePoll> poll = each.lock(); poll->query() == query)
            return poll;
    }
    const std::shared_ptr<UsagePoll> poll(new UsagePoll(cluster, query, feed.history));
    feed.polls.append(poll);
    return poll;
}

int UsagePoll::intervalAfter(const UsageQuery &query, qint64 bytesRead)
{
    const int usual = query.of == UsageQuery::Of::Claims ? 60 : 15; // As often as the cluster measures.
    return int(std::clamp<qint64>(bytesRead / 200'000, usual, 600));
}

UsagePoll::UsagePoll(ClusterPtr cluster, UsageQuery query, std::shared_ptr<UsageHistory> history)
    : m_cluster(std::move(cluster))
    , m_query(std::move(query))
    , m_history(std::move(history))
    , m_interval(intervalAfter(m_query, 0))
{
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &UsagePoll::ask);
    connect(m_cluster.get(), &Cluster::reconnectWanted, this, &UsagePoll::refresh);
    ask();
}

bool UsagePoll::isFor(const ClusterPtr &cluster, const UsageQuery &query) const
{
    return cluster == m_cluster && query == m_query;
}

void UsagePoll::refresh()
{
    postToIoThread([cluster = m_cluster] { SourceMemory::of(*cluster).forget(); });
    m_failures = 0;
    ask();
}

void UsagePoll::ask()
{
    m_timer.stop();
    delete m_job;
    m_job = fetchUsage(m_cluster, m_query, this)->then([this](const Result<UsageFiguresPtr> &answer) {
        m_job.clear();
        take(answer);
    });
}

void UsagePoll::take(const Result<UsageFiguresPtr> &answer)
{
    const qint64 now = QDateTime::currentSecsSinceEpoch();
    if (answer) {
        m_figures = *answer;
        m_error.reset();
        m_answeredAt = now;
        m_failures = 0;
        m_interval = intervalAfter(m_query, m_figures->bytesRead);
        m_history->record(m_query, *m_figures, now);
        m_timer.start(std::chrono::seconds(m_interval));
    } else {
        m_error = answer.error();
        if (now - m_answeredAt > 60 + 2 * m_interval || m_error->kind == Error::Kind::Forbidden)
            m_figures.reset();
        // Asking again with a login that was rejected could lock the account. A reconnect starts the poll again.
        if (m_error->isTransient() || !concernsWholeCluster(*m_error))
            m_timer.start(std::chrono::seconds(std::min(m_interval << std::min(m_failures++, 5), 300)));
        else
            m_figures.reset();
        m_job = awaitRecovery(m_cluster, *m_error, this)->then([this](const Result<Done> &) {
            m_job.clear();
            m_timer.start(std::chrono::seconds(1));
        });
    }
    emit changed(); // A listener may end this poll.
}

} // namespace Podhatch
