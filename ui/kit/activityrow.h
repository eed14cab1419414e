#pragma once

#include "ui/kit/widgets.h"

#include <functional>

class QBoxLayout;
class QProgressBar;
class QPushButton;

namespace Podhatch {

// One line of the list at the bottom of the window: what is going on, how it stands, and what can be done.
class ActivityRow : public QWidget
{
    Q_OBJECT

public:
    explicit ActivityRow(const QString &title, QWidget *parent = nullptr);

protected:
    // Replaces the status, and removes the bar and all controls.
    void say(const char *iconName, Tone tone, const QString &status);
    void setStatus(const QString &status, const QString &toolTip = {});
    void showBar(std::optional<double> fraction); // Busy without a fraction.
    QPushButton *addButton(const QString &text, const char *objectName, const std::function<void()> &action);
    void addDismissButton(const QString &text, const std::function<void()> &action);
    void addControl(QWidget *control);

    void paintEvent(QPaintEvent *event) override;

private:
    IconLabel *m_icon;
    QProgressBar *m_bar;
    TextLabel *m_status;
    QBoxLayout *m_controls;
};

} // namespace Podhatch
