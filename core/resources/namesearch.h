#pragma once

#include "core/resources/resourcequery.h"

namespace Podhatch {

// Lists the names of the objects of several kinds, a few lists at a time and within bounds. A list that fails does not
// stop the others.
class NameSearch : public QObject
{
    Q_OBJECT

public:
    static constexpr qsizetype mostInList = 5000;
    static constexpr qsizetype mostInAll = 50'000;

    // Those of `kinds` that people look for by name, the likeliest first.
    static QList<ResourceKind> commonKinds(const ResourceKinds &kinds);

    NameSearch(ClusterPtr cluster, QList<ResourceQuery> queries, QObject *parent);

    bool isRunning() const { return m_running > 0; }
    // Printable names of kinds.
    const QStringList &forbidden() const { return m_forbidden; }
    const QStringList &cutShort() const { return m_cutShort; }
    const std::optional<Error> &failure() const { return m_failure; } // The first, other than a refusal.

signals:
    void found(const Podhatch::ResourceKind &kind, const QList<Podhatch::NameList::Name> &names);
    void changed();

private:
    void startMore();
    void take(const ResourceKind &kind, const Result<NameList> &list);

    ClusterPtr m_cluster;
    QList<ResourceQuery> m_waiting;
    int m_running = 0;
    qsizetype m_count = 0;
    QStringList m_forbidden;
    QStringList m_cutShort;
    std::optional<Error> m_failure;
};

} // namespace Podhatch
