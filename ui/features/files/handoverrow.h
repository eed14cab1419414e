#pragma once

#include "core/mount/mount.h"
#include "ui/kit/activityrow.h"

#include <QTimer>

namespace Podhatch {

// Shows how files that were dropped on another program are fetched for it. That program never says when it has
// finished, so the mount stays until nothing has been opened for a while.
class HandoverRow : public ActivityRow
{
    Q_OBJECT

public:
    explicit HandoverRow(Mount *mount, QWidget *parent = nullptr); // It takes the mount.

private:
    void showFetching(const QByteArray &path, qint64 done, qint64 total);
    void showRest();
    void showWait(const QString &cause);
    void showFailure(const QString &text);

    Mount *m_mount;
    QTimer m_unused;
    QString m_note;
    int m_fetched = 0;
    bool m_isFetching = false;
    bool m_hasFailed = false;
};

} // namespace Podhatch
