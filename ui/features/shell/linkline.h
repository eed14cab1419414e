#pragma once

#include "ui/kit/notice.h"

#include <QTimer>

namespace Podhatch {

class Shell;
class TerminalView;

// Says how a lasting shell's connection stands, and what was typed meanwhile. It lies over the terminal, clear of the
// cursor, because a banner would resize the screen that it is meant to leave alone. It never takes the focus.
class LinkLine : public Notice
{
    Q_OBJECT

public:
    static constexpr auto sendId = "terminal.sendHeld";
    static constexpr auto discardId = "terminal.discardHeld";

    explicit LinkLine(TerminalView &view);

    void follow(Shell &shell);
    void mention(const QString &text); // For some seconds.

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void addCommandButton(const QString &text, const char *objectName, const char *command);
    void place();

    TerminalView &m_view;
    QTimer m_fade;
};

} // namespace Podhatch
