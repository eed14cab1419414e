#pragma once

#include "core/cluster/cluster.h"
#include "core/usage/usagehistory.h"

#include <QTimer>

namespace Podhatch {

// Asks one cluster one query again and again, for as long as a UsageWatch holds it. It lives on the main thread.
class UsagePoll : public QObject
{
    Q_OBJECT

public:
    static std::shared_ptr<UsagePoll> shared(const ClusterPtr &cluster, const UsageQuery &query);
    // Seconds until the next poll. A large answer is asked for less often, so that the cost stays the same.
    static int intervalAfter(const UsageQuery &query, qint64 bytesRead);

    bool isFor(const ClusterPtr &cluster, const UsageQuery &query) const;
    void refresh();

    const UsageQuery &query() const { return m_query; }
    const UsageFiguresPtr &figures() const { return m_figures; } // Null if there are none, or only old ones.
    const std::optional<Error> &error() const { return m_error; }
    int interval() const { return m_interval; }
    UsageHistory &history() const { return *m_history; }

signals:
    void changed();

private:
    UsagePoll(ClusterPtr cluster, UsageQuery query, std::shared_ptr<UsageHistory> history);
    void ask();
    void take(const Result<UsageFiguresPtr> &answer);

    const ClusterPtr m_cluster;
    const UsageQuery m_query;
    const std::shared_ptr<UsageHistory> m_history;
    UsageFiguresPtr m_figures;
    std::optional<Error> m_error;
    qint64 m_answeredAt = 0;
    int m_interval;
    int m_failures = 0;
    QPointer<QObject> m_job; // The request, or the wait for the route to work again.
    QTimer m_timer;
};

} // namespace Podhatch
