#pragma once

#include "core/config/settings.h"
#include "core/workspace/transferqueue.h"

#include <QWidget>

class QToolButton;

namespace Podhatch {

// The buttons that are about all of the window's copies. They show while there is any.
class TransferTools : public QWidget
{
    Q_OBJECT

public:
    TransferTools(TransferQueue &queue, Settings &settings, QWidget *parent);

    void refresh();

private:
    TransferQueue &m_queue;
    Settings &m_settings;
    QToolButton *m_speed;
    QToolButton *m_clear;
};

} // namespace Podhatch
