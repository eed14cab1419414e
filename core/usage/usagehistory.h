#pragma once

#include "core/usage/figures.h"

#include <QSet>

namespace Podhatch {

// The last hour of what has been seen in one cluster. It takes about 10 MB at most.
class UsageHistory
{
public:
    static constexpr qint64 length = 3600; // Seconds.
    static constexpr qsizetype mostSeries = 1500;
    static constexpr qsizetype mostOfOneAnswer = 500; // Of a larger one, only what has a history already is kept.

    static QString podKey(const UsageFigures::Key &pod);
    static QString claimKey(const UsageFigures::Key &claim);
    static QString nodeKey(const QString &name);
    static QString totalKey(const UsageQuery &query);

    void record(const UsageQuery &query, const UsageFigures &figures, qint64 now);
    // When it is full, this makes room by dropping the series that has been silent longest.
    void record(const QString &key, const UsageSample &sample);
    UsageSamples samplesOf(const QString &key, qint64 now) const;
    qsizetype size() const { return m_series.size(); }

private:
    QHash<QString, UsageSamples> m_series;
    QSet<UsageFigures::Key> m_pods; // Those with a series, so that a large answer need not be walked.
};

} // namespace Podhatch
