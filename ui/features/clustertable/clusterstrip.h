#pragma once

#include "ui/features/clustertable/together.h"

class QPushButton;
class QToolButton;

namespace Podhatch {

// Above a table of several clusters: how each of them is doing, and the way back to one. A click on a cluster that is
// in trouble says more. Its height depends on the clusters' names and not on their states, so the rows stay put.
class ClusterStrip : public QWidget
{
    Q_OBJECT

public:
    ClusterStrip(Desk &desk, Together &together);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void rebuild();
    void showStates();
    void arrange();
    void orderTabStops();
    ClusterPtr clusterOf(const ContextId &id) const; // Null unless the table shows it.

    Desk &m_desk;
    Together &m_together;
    ResourceBrowser &m_browser;
    QList<std::pair<ContextId, QToolButton *>> m_clusters;
    QPushButton *m_connect;
    QToolButton *m_alone;
};

} // namespace Podhatch
