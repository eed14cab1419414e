#pragma once

#include "core/mount/mount.h"
#include "ui/kit/activityrow.h"

namespace Podhatch {

// Shows where a folder is mounted and how its link stands, and lets the user open or unmount it.
class MountRow : public ActivityRow
{
    Q_OBJECT

public:
    explicit MountRow(Mount *mount, QWidget *parent = nullptr); // It takes the mount.

private:
    void showState();
    void askToUnmount();
    void unmount();
    void showEnd(const std::optional<Error> &failure);

    Mount *m_mount;
    MountLink::State m_link = MountLink::State::Up;
    QString m_linkCause;
    QString m_failure; // The latest, until the user has seen it.
    int m_earlierFailures = 0;
    bool m_isLeaving = false;
};

} // namespace Podhatch
