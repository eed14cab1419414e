#include "core/helm/releasewatch.h"

#include "core/base/tr.h"

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace Podhatch {

ReleaseWatch::ReleaseWatch(const ClusterPtr &cluster, bool isHistory)
    : m_isHistory(isHistory)
    , m_summaries(cluster, HelmSummaries::Descriptions::Wanted)
{
    m_refreshTimer.setSingleShot(true);
    m_refreshTimer.callOnTimeout(this, &ReleaseWatch::refresh);
    connect(&m_summaries, &HelmSummaries::changed, this, &ReleaseWatch::refreshSoon);
    // Time alone turns a pending release into a stuck one.
    m_clock.callOnTimeout(this, [this] {
        m_summaries.retry();
        refreshSoon();
    });
    m_clock.start(30s);
}

ReleaseWatch::ReleaseWatch(const ClusterPtr &cluster, const QStringList &namespaces)
    : ReleaseWatch(cluster, false)
{
    for (const HelmRevision::Storage storage : {HelmRevision::Storage::Secret, HelmRevision::Storage::ConfigMap}) {
        QList<ResourceQuery> queries;
        for (const QString &name : namespacesToQuery(namespaces))
            queries.append(HelmRevision::query(storage, name));
        follow(cluster, storage, queries);
    }
}

ReleaseWatch::ReleaseWatch(const ClusterPtr &cluster, const HelmRevision &ofRelease)
    : ReleaseWatch(cluster, true)
{
    ResourceQuery query = HelmRevision::query(ofRelease.storage, ofRelease.namespaceName);
    query.labelSelector += ",name="_L1 + ofRelease.release;
    follow(cluster, ofRelease.storage, {query});
}

void ReleaseWatch::follow(const ClusterPtr &cluster, HelmRevision::Storage storage, const QList<ResourceQuery> &queries)
{
    auto *records = new ResourceModel(this);
    m_records.emplaceBack(storage, records);
    records->watch(cluster, queries);
    connect(records, &ResourceModel::changed, this, [this] {
        m_haveRecordsChanged = true;
        refreshSoon();
    });
}

std::optional<Result<HelmSummary>> ReleaseWatch::summaryOf(const HelmRevision &revision) const
{
    return m_summaries.of(revision);
}

// Whoever shows the list goes through all of it, so a longer one is announced less often.
void ReleaseWatch::refreshSoon()
{
    if (!m_refreshTimer.isActive())
        m_refreshTimer.start(30 + int(std::min<qsizetype>(m_revisions.size() / 2, 2000)));
}

void ReleaseWatch::refresh()
{
    if (std::exchange(m_haveRecordsChanged, false)) {
        QList<HelmRevision> all;
        WatchState worst{WatchState::Phase::Live, {}};
        bool isListing = false;
        for (const auto &[storage, records] : std::as_const(m_records)) {
            for (int row = 0; row < records->rowCount(); ++row) {
                if (const std::optional<HelmRevision> revision = HelmRevision::fromRow(storage, records->row(row)))
                    all.append(*revision);
            }
            const WatchState state = records->state();
            isListing = isListing || state.phase == WatchState::Phase::Loading;
            if (state.phase != WatchState::Phase::Live && !worst.error)
                worst = {state.phase, state.error ? std::optional(aboutReleases(*state.error, storage)) : std::nullopt};
        }
        // Half a list would pass an old revision off as the latest.
        if (!isListing) {
            std::ranges::sort(all, std::greater(), &HelmRevision::number);
            m_revisions = m_isHistory ? all : latestRevisions(all);
            m_summaries.want(m_revisions);
        }
        if (std::exchange(m_state, worst).error && !worst.error)
            m_summaries.retry();
    }
    emit changed();
}

Error aboutReleases(Error error, HelmRevision::Storage storage)
{
    if (error.kind != Error::Kind::Forbidden)
        return error;
    const QString meaning = storage == HelmRevision::Storage::Secret
                              ? Tr::tr("Helm keeps its releases in Secrets, which your role may not list.")
                              : Tr::tr("Helm can also keep releases in ConfigMaps, which your role may not list.");
    error.message = meaning + u' ' + error.message;
    return error;
}

} // namespace Podhatch
