#pragma once

#include "core/resources/tablewatch.h"
#include "ui/commands/actionset.h"

#include <QStatusBar>

class QBoxLayout;
class QToolButton;

namespace Podhatch {

class RouteButton;
class TextLabel;
struct ActivitySummary;

// The one part that is always in sight, in the context's colour: the route, whether the table is live, what is going on
// in the background, and the context's marks.
class StatusLine : public QStatusBar
{
    Q_OBJECT

public:
    StatusLine(Desk &desk, const ActionSet &actions, QWidget *parent = nullptr);

    void setCluster(const ClusterPtr &cluster);
    void setState(const WatchState &state);
    void setActivity(const ActivitySummary &summary);
    void showProxyChooser(bool shows); // For while the one above the table is out of sight.

signals:
    void routeClicked();
    void activityClicked();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    class ActivityButton;

    void showMarks();

    Desk &m_desk;
    ClusterPtr m_cluster;
    QColor m_colour;
    QBoxLayout *m_layout;
    RouteButton *m_route;
    TextLabel *m_state;
    ActivityButton *m_activity;
    QToolButton *m_marks;
    QPointer<QWidget> m_proxy;
};

} // namespace Podhatch
