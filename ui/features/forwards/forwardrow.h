#pragma once

#include "core/forward/portforward.h"
#include "ui/kit/activityrow.h"

namespace Podhatch {

// One port-forward in the window's list of activity. It runs for as long as its row exists.
class ForwardRow : public ActivityRow
{
    Q_OBJECT

public:
    explicit ForwardRow(const ForwardRequest &request, QWidget *parent = nullptr);

    bool isForward() const override { return true; }

private:
    void refresh();
    QString statusText(const QString &address) const;

    PortForward m_forward;
    std::optional<std::pair<WatchState, bool>> m_shown;
};

} // namespace Podhatch
