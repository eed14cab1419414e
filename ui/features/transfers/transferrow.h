#pragma once

#include "core/workspace/transferqueue.h"
#include "ui/kit/activityrow.h"

namespace Podhatch {

// Shows one transfer of the queue, and puts its questions to the user.
class TransferRow : public ActivityRow
{
    Q_OBJECT

public:
    TransferRow(Transfer &transfer, TransferQueue &queue, QWidget *parent = nullptr);

private:
    void showState();
    void showProgress();
    void showQuestion();
    void showResult();

    Transfer &m_transfer;
    TransferQueue &m_queue;
};

QString titleOf(const CopyRequest &request);

} // namespace Podhatch
