#pragma once

#include "core/workspace/transferqueue.h"
#include "ui/kit/theme.h"

#include <QWidget>

namespace Podhatch {

class ActivityRow;
class Settings;

// All activity in a few words, for the status bar.
struct ActivitySummary
{
    bool operator==(const ActivitySummary &) const = default;

    QString alert; // What waits for the user.
    Tone alertTone = Tone::Warning;
    QString text;
    std::optional<double> fraction; // Of the copies that are running.
    QString speed;
    QString widestSpeed; // Its room stays the same while it changes.
};

// The window's transfers, forwards and whatever else runs by itself. They outlive the tab that started them.
class TransferList : public QWidget
{
    Q_OBJECT

public:
    TransferList(TransferQueue &queue, Settings &settings, QWidget *parent = nullptr);

    QWidget *tools() const { return m_tools; } // For the caller to place above the list.

    void addRow(ActivityRow *row); // At the top: the list grows upwards, so the other rows stay where they are.
    QList<ActivityRow *> rows() const;
    ActivitySummary summary() const;
    void setForwardCount(int count); // For the summary. Not every forward has a row.

signals:
    void changed();

protected:
    void childEvent(QChildEvent *event) override;

private:
    TransferQueue &m_queue;
    const std::shared_ptr<SpeedLimit> m_speedLimit;
    QWidget *m_tools = nullptr;
    int m_forwardCount = 0;
};

} // namespace Podhatch
