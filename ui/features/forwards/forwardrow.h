#pragma once

#include "core/forward/portforward.h"
#include "ui/kit/activityrow.h"

namespace Podhatch {

QString localAddressOf(const PortForward &forward); // "127.0.0.1:8080"
void openInBrowser(const PortForward &forward);
QString trafficOf(const ForwardStatus &status);

// One port-forward in the window's list of activity. It runs for as long as its row exists.
class ForwardRow : public ActivityRow
{
    Q_OBJECT

public:
    explicit ForwardRow(const ForwardRequest &request, QWidget *parent = nullptr);

    PortForward &forward() { return m_forward; }
    void setOffersToSave(bool offers);

signals:
    void saveRequested();

private:
    void refresh();
    QString statusText(const QString &address) const;

    PortForward m_forward;
    bool m_offersToSave = false;
    std::optional<std::pair<WatchState, bool>> m_shown;
};

} // namespace Podhatch
