#pragma once

#include "core/transfer/folderwatch.h"
#include "core/transfer/transfer.h"
#include "ui/kit/activityrow.h"

namespace Podhatch {

// Repeats a sync whenever its local folder changes, until the user stops it.
class SyncWatchRow : public ActivityRow
{
    Q_OBJECT

public:
    // It waits for `first`, which is the same sync in the queue, and goes if that is cancelled.
    SyncWatchRow(Transfer &first, const QString &recordFolder, QWidget *parent = nullptr);

signals:
    void synced();

private:
    void followMark();
    void sync();
    void follow(Transfer &transfer);
    void present(const char *iconName, Tone tone, const QString &status);

    Transfer m_rounds; // One for all, so that each takes up what the last one left.
    FolderWatch m_watch;
    bool m_isBusy = true;
    bool m_isDue = false;
    bool m_isHeld = false; // By the read-only mark.
    QString m_lastChange;
    QString m_shown;
};

} // namespace Podhatch
