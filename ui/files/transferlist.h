#pragma once

#include "core/files/transfer.h"

#include <QScrollArea>

namespace Podhatch {

// The window's copies, each with its progress and then its result. They outlive the tab that started them.
class TransferList : public QScrollArea
{
    Q_OBJECT

public:
    explicit TransferList(QWidget *parent = nullptr);

    void start(const CopyRequest &request);
    int runningCount() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

signals:
    // It has new files, or it took part in a copy that failed.
    void worthRefreshing(const Podhatch::FileSystemPtr &system);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
};

} // namespace Podhatch
