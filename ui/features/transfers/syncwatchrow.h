#pragma once

#include "core/transfer/sync/syncwatch.h"
#include "ui/kit/activityrow.h"

namespace Podhatch {

// Shows a sync that is repeated whenever its source changes, and lets the user stop it.
class SyncWatchRow : public ActivityRow
{
    Q_OBJECT

public:
    // It waits for `first`, which is the same sync in the queue, and goes if that is cancelled.
    SyncWatchRow(Transfer &first, const QString &recordFolder, QWidget *parent = nullptr);

signals:
    void synced();

private:
    void waitFor(Transfer &first);
    void takeQuestions(Transfer *round);
    void showHold();
    void showResult(const CopyResult &result);
    void present(const char *iconName, Tone tone, const QString &status);

    SyncWatch m_watch;
    QString m_lastChange;
    QString m_shown;
};

} // namespace Podhatch
