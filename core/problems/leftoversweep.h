#pragma once

#include "core/problems/inventory.h"

#include <QTimer>

namespace Podhatch {

// Finds the custom resources that are being deleted. A cluster may have hundreds of such kinds, which is too many to
// watch, so a live sweep lists their metadata again from time to time. It runs on the I/O thread.
class LeftoverSweep : public QObject
{
    Q_OBJECT

public:
    LeftoverSweep(ClusterPtr cluster, QStringList namespaces, bool isLive, QObject *parent);

    void start(const ResourceKinds &kinds); // It chooses among them.
    bool isSettled() const { return m_isSettled; }
    QList<Shelf> leftovers() const; // With only the objects that are being deleted.
    QList<Unchecked> unchecked() const;

signals:
    void changed();

private:
    void sweep(bool isWhole);
    void listMore();

    ClusterPtr m_cluster;
    QStringList m_namespaces;
    bool m_isLive;
    QList<Shelf> m_shelves;
    QList<qsizetype> m_waiting; // Places in m_shelves.
    QPointer<QObject> m_round;
    int m_running = 0;
    int m_rounds = 0;
    bool m_isSettled = false;
    bool m_hasNews = false;
    QTimer m_timer{this};
};

} // namespace Podhatch
