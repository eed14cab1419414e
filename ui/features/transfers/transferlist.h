#pragma once

#include "core/workspace/transferqueue.h"

#include <QScrollArea>

namespace Podhatch {

class ActivityRow;

// The window's transfers and whatever else moves files by itself. They outlive the tab that started them.
class TransferList : public QScrollArea
{
    Q_OBJECT

public:
    explicit TransferList(TransferQueue &queue, QWidget *parent = nullptr);

    void addRow(ActivityRow *row);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
};

} // namespace Podhatch
