#pragma once

#include "core/problems/assessment.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace Podhatch {

class ItemWatch;
class LeftoverSweep;

// Reads a cluster's lists, and has a worker assess them when they change. It runs on the I/O thread.
class Surveyor : public QObject
{
    Q_OBJECT

public:
    using Sink = std::function<void(const Survey &)>;

    // Unless it is live, it lists once and watches nothing.
    Surveyor(ClusterPtr cluster, QStringList namespaces, bool isLive, Sink sink, QObject *parent);

private:
    void read(Source source, const ResourceKind &kind);
    void discover();
    void fetchClaimUsage();
    void schedule();
    void assess();
    void conclude(const Assessment &assessment);
    bool hasLists() const;

    Inventory m_inventory; // Without the shelves, which the watches hold.
    bool m_isLive;
    Sink m_sink;
    QList<ItemWatch *> m_watches;
    LeftoverSweep *m_sweep = nullptr;
    QSet<int> m_sources;
    bool m_hasDiscovered = false;
    std::optional<Unchecked> m_undiscovered;
    QList<Unchecked> m_unmeasured;
    QPointer<QObject> m_discovery;
    QPointer<QObject> m_measuring;
    bool m_isAssessing = false;
    bool m_isOutdated = false;
    Survey m_survey;
    QDeadlineTimer m_rest;
    QTimer m_assessTimer{this};
    QTimer m_dueTimer{this};
    QTimer m_usageTimer{this};
    QTimer m_discoveryTimer{this};
};

} // namespace Podhatch
