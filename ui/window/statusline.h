#pragma once

#include "core/resources/tablewatch.h"

#include <QStatusBar>

namespace Podhatch {

class TextLabel;

// Says which way the traffic goes and why, the server's version, and whether the table is live.
class StatusLine : public QStatusBar
{
    Q_OBJECT

public:
    explicit StatusLine(QWidget *parent = nullptr);

    void setCluster(const ClusterPtr &cluster);
    void setState(const WatchState &state, const QString &count);

private:
    void showRoute();

    ClusterPtr m_cluster;
    std::unique_ptr<QObject> m_scope; // Ends what concerned the previous cluster.
    bool m_askedVersion = false;
    TextLabel *m_route;
    TextLabel *m_version;
    TextLabel *m_state;
    TextLabel *m_count;
};

} // namespace Podhatch
