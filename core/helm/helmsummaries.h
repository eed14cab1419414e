#pragma once

#include "core/helm/helmrevision.h"

#include <QHash>
#include <QSet>

namespace Podhatch {

// What a list shows of a record. It is printable.
struct HelmSummary
{
    QString chart;
    QString appVersion;
    qint64 deployed = 0;      // Nanoseconds since the epoch.
    QString description;      // Without the values that it quotes.
    QString wholeDescription; // It may hold secrets.
};

// Reads the records of a list, a few at a time on workers, and keeps only their summaries.
class HelmSummaries : public QObject
{
    Q_OBJECT

public:
    enum class Descriptions { Wanted, LeftOut }; // To hide the secrets in one, its whole manifest must be read.

    HelmSummaries(ClusterPtr cluster, Descriptions descriptions, QObject *parent = nullptr);

    void want(const QList<HelmRevision> &revisions); // In this order. All others are forgotten.
    std::optional<Result<HelmSummary>> of(const HelmRevision &revision) const; // Nothing until it has been read.
    bool isBusy() const { return !m_reading.isEmpty(); }
    void retry(); // Those that could not be fetched. A damaged record is read again only when it changes.

signals:
    void changed();

private:
    void readMore();

    ClusterPtr m_cluster;
    Descriptions m_descriptions;
    QList<HelmRevision> m_waiting;
    QSet<QString> m_reading;
    QHash<QString, std::optional<Result<HelmSummary>>> m_read;
    QList<HelmRevision> m_wanted;
};

} // namespace Podhatch
