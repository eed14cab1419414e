#pragma once

#include "ui/commands/desk.h"
#include "ui/kit/findbar.h"

namespace Podhatch {

class Notice;
class Screen;
class TerminalView;

// A TerminalView with what every terminal in a tab has: the user's look, finding, saving, and the question before a
// paste of several lines. It borrows the screen.
class TerminalFrame : public QWidget
{
    Q_OBJECT

public:
    static CommandGroup commands(); // With those of the view.

    // `name` is suggested for the file when the output is saved.
    TerminalFrame(Screen &screen, Desk &desk, const CommandList &offered, QString name);

    TerminalView *view() const { return m_view; }
    Notice *prompt() const { return m_prompt; } // Above the text. The owner may use it too.
    // Whether every terminal that a paste would reach holds it back until Return.
    void setPasteCheck(std::function<bool()> isBracketed) { m_isPasteBracketed = std::move(isBracketed); }

private:
    bool allowPaste(const QString &text);
    void find(FindBar::Step step);
    void saveOutput();

    Screen &m_screen;
    const QString m_name;
    std::function<bool()> m_isPasteBracketed;
    Notice *m_prompt;
    TerminalView *m_view;
    FindBar *m_find;
};

} // namespace Podhatch
