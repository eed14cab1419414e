#pragma once

#include "core/helm/helmsummaries.h"
#include "core/resources/resourcemodel.h"

namespace Podhatch {

// The releases of some namespaces, or the history of one release, kept current for as long as this exists.
class ReleaseWatch : public QObject
{
    Q_OBJECT

public:
    ReleaseWatch(const ClusterPtr &cluster, const QStringList &namespaces); // None means all.
    ReleaseWatch(const ClusterPtr &cluster, const HelmRevision &ofRelease);

    // The latest of each release, or the whole history with the latest first.
    const QList<HelmRevision> &revisions() const { return m_revisions; }
    std::optional<Result<HelmSummary>> summaryOf(const HelmRevision &revision) const;
    // Live only when every place that could hold a release has been listed.
    const WatchState &state() const { return m_state; }

signals:
    void changed();

private:
    explicit ReleaseWatch(const ClusterPtr &cluster, bool isHistory);
    void follow(const ClusterPtr &cluster, HelmRevision::Storage storage, const QList<ResourceQuery> &queries);
    void refreshSoon();
    void refresh();

    const bool m_isHistory;
    QList<std::pair<HelmRevision::Storage, ResourceModel *>> m_records;
    HelmSummaries m_summaries;
    QList<HelmRevision> m_revisions;
    WatchState m_state;
    bool m_haveRecordsChanged = false;
    QTimer m_refreshTimer;
    QTimer m_clock;
};

// Says what a failure to list the records in that storage means for the list of releases.
Error aboutReleases(Error error, HelmRevision::Storage storage);

} // namespace Podhatch
