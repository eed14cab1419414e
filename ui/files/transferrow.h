#pragma once

#include "core/files/transfer.h"

#include <QWidget>

class QProgressBar;
class QPushButton;
class QToolButton;

namespace Podhatch {

class IconLabel;
class TextLabel;

// Runs one copy and shows how it goes. It asks before replacing anything.
class TransferRow : public QWidget
{
    Q_OBJECT

public:
    explicit TransferRow(CopyRequest request, QWidget *parent = nullptr);

    bool isRunning() const { return m_transfer != nullptr; }
    bool wentWell() const { return m_wentWell; }

signals:
    void finished(bool failed);

private:
    void start();
    void showProgress(const CopyProgress &progress, double bytesPerSecond);
    void showResult(const CopyResult &result);
    void act();

    CopyRequest m_request;
    std::unique_ptr<Transfer> m_transfer;
    bool m_wentWell = false;
    bool m_asking = false;
    IconLabel *m_icon;
    QProgressBar *m_bar;
    TextLabel *m_status;
    QPushButton *m_action;
    QToolButton *m_dismiss;
};

} // namespace Podhatch
