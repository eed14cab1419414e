#pragma once

#include "ui/kit/widgets.h"

#include <functional>

class QBoxLayout;
class QProgressBar;
class QPushButton;

namespace Podhatch {

// One entry of the window's list of activity: what is going on, how it stands, and what can be done.
class ActivityRow : public QWidget
{
    Q_OBJECT

public:
    explicit ActivityRow(const QString &title, QWidget *parent = nullptr);

    Tone tone() const { return m_tone; }
    QString status() const { return m_status->text(); }
    bool needsAttention() const { return m_tone == Tone::Warning || m_tone == Tone::Bad; }

signals:
    void changed();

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
    QBoxLayout *m_corner;
    QLayout *m_controls;
    Tone m_tone = Tone::Muted;
};

} // namespace Podhatch
