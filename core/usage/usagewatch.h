#pragma once

#include "core/cluster/cluster.h"
#include "core/usage/figures.h"

namespace Podhatch {

class UsagePoll;

// A subscription to a cluster's usage figures, on the main thread. The cluster is polled only while a watch is started,
// and watches with equal queries share their requests. So start one when its view is shown, and stop it when hidden.
class UsageWatch : public QObject
{
    Q_OBJECT

public:
    enum class State {
        Stopped,
        Loading,     // No answer yet.
        Live,        // figures() is current.
        Stale,       // The last try failed. figures() is a few minutes old at most.
        Unavailable, // There are no figures, and error() says why. It keeps trying, at long intervals.
    };

    explicit UsageWatch(QObject *parent = nullptr);
    ~UsageWatch() override;

    // Neither emits changed(). After start(), there may be figures at once. It does nothing for what is watched
    // already.
    void start(const ClusterPtr &cluster, const UsageQuery &query);
    void stop();
    void refresh(); // Asks now, whatever has failed before.

    State state() const;
    const UsageFigures &figures() const; // Empty unless Live or Stale. Good until changed(), start() or stop().
    std::optional<Error> error() const;  // Why the last try failed.
    QString stateText() const;           // A printable sentence or two: the source, the gaps, or the failure.

    // What Podhatch has seen in the last hour, through any watch on this cluster.
    UsageSamples totalHistory() const; // Of figures().total(), for this query.
    UsageSamples nodeHistory(const QString &name) const;
    UsageSamples podHistory(const QString &namespaceName, const QString &name) const;
    UsageSamples claimHistory(const QString &namespaceName, const QString &name) const; // `memory` has the used bytes.
    // A series of the caller's own, such as the sum of a workload's pods.
    void remember(const QString &key, const Amounts &usage);
    UsageSamples history(const QString &key) const;
    int interval() const; // Seconds between polls. Samples more than three times this apart have a gap between them.

signals:
    void changed();

private:
    std::shared_ptr<UsagePoll> m_poll;
};

} // namespace Podhatch
