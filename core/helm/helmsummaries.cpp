#include "core/helm/helmsummaries.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/helm/helmtexts.h"
#include "core/threads/threads.h"

namespace Podhatch {

namespace {

constexpr qsizetype recordsReadAtOnce = 4; // Each may unpack to its limit.

Result<HelmSummary> fetchSummary(const ClusterPtr &cluster, const HelmRevision &revision,
                                 HelmSummaries::Descriptions descriptions, const Worker &worker)
{
    const Result<HelmRecord> record = HelmRecord::fetch(cluster, revision, worker);
    if (!record)
        return record.error();
    HelmSummary summary;
    summary.chart = printable(bounded(record->chart, 300));
    summary.appVersion = printable(bounded(record->appVersion, 300));
    summary.deployed = record->deployed;
    if (descriptions == HelmSummaries::Descriptions::Wanted) {
        summary.description = HelmTexts::description(*record, Secrets::Masked);
        summary.wholeDescription = HelmTexts::description(*record, Secrets::Shown);
    }
    return summary;
}

} // namespace

HelmSummaries::HelmSummaries(ClusterPtr cluster, Descriptions descriptions, QObject *parent)
    : QObject(parent)
    , m_cluster(std::move(cluster))
    , m_descriptions(descriptions)
{
}

void HelmSummaries::want(const QList<HelmRevision> &revisions)
{
    m_wanted = revisions;
    m_waiting.clear();
    const auto known = std::exchange(m_read, {});
    for (const HelmRevision &revision : revisions) {
        const QString key = revision.recordKey();
        if (!m_read.insert(key, known.value(key)).value() && !m_reading.contains(key))
            m_waiting.append(revision);
    }
    readMore();
}

std::optional<Result<HelmSummary>> HelmSummaries::of(const HelmRevision &revision) const
{
    return m_read.value(revision.recordKey());
}

void HelmSummaries::retry()
{
    for (std::optional<Result<HelmSummary>> &summary : m_read) {
        if (summary && !*summary && summary->error().isTransient())
            summary.reset();
    }
    want(QList(m_wanted));
}

void HelmSummaries::readMore()
{
    while (!m_waiting.isEmpty() && m_reading.size() < recordsReadAtOnce) {
        const HelmRevision revision = m_waiting.takeFirst();
        const QString key = revision.recordKey();
        m_reading.insert(key);
        runOnWorker<HelmSummary>(this, [cluster = m_cluster, revision, descriptions = m_descriptions](Worker &worker) {
            return fetchSummary(cluster, revision, descriptions, worker);
        })->then([this, key](const Result<HelmSummary> &summary) {
            m_reading.remove(key);
            if (m_read.contains(key))
                m_read.insert(key, summary);
            readMore();
            emit changed();
        });
    }
}

} // namespace Podhatch
