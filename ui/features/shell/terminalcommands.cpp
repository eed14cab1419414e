#include "ui/commands/desk.h"
#include "ui/features/shell/linkline.h"
#include "ui/features/shell/terminaltab.h"
#include "ui/screen/terminalview.h"

namespace Podhatch {

CommandGroup ShellPane::commands()
{
    return {
        {.id = "terminal.filesHere",
         .scope = Scope::Terminal,
         .text = tr("Files here"),
         .icon = "folder",
         .run = on<ShellPane>([](ShellPane &pane) { pane.openFilesHere(); })},
        {.id = "terminal.detach",
         .scope = Scope::Terminal,
         .text = tr("Detach shell"),
         .icon = "unplugged",
         .run = on<ShellPane>([](ShellPane &pane) { pane.detach(); })},
        {.id = LinkLine::sendId,
         .scope = Scope::Terminal,
         .text = tr("Send the held keys"),
         .keys = "Ctrl+Shift+Return",
         .isInMenu = false,
         .run = on<ShellPane>([](ShellPane &pane) { pane.m_session->sendHeldKeys(); })},
        {.id = LinkLine::discardId,
         .scope = Scope::Terminal,
         .text = tr("Discard the held keys"),
         .keys = "Ctrl+Shift+Backspace",
         .isInMenu = false,
         .run = on<ShellPane>([](ShellPane &pane) { pane.m_session->dropHeldKeys(); })},
    };
}

CommandGroup TerminalTab::commands()
{
    const auto onPane = [](void (*work)(TerminalTab &, ShellPane *)) {
        return
            [work](Desk &, const Subject &subject) { work(*toolOf<TerminalTab>(subject), toolOf<ShellPane>(subject)); };
    };
    return {
        {.id = splitRightId,
         .scope = Scope::Terminal,
         .text = tr("Split to the right"),
         .keys = "Ctrl+Shift+R",
         .run = onPane([](TerminalTab &tab, ShellPane *pane) { tab.split(pane, Qt::Horizontal); })},
        {.id = splitBelowId,
         .scope = Scope::Terminal,
         .text = tr("Split below"),
         .keys = "Ctrl+Shift+B",
         .run = onPane([](TerminalTab &tab, ShellPane *pane) { tab.split(pane, Qt::Vertical); })},
        {.id = "terminal.nextPane",
         .scope = Scope::Terminal,
         .text = tr("Next pane"),
         .keys = "Ctrl+Shift+N",
         .run = onPane([](TerminalTab &tab, ShellPane *pane) { tab.focusPaneAfter(pane); })},
        {.id = "terminal.closePane",
         .scope = Scope::Terminal,
         .text = tr("Close this pane"),
         .keys = "Ctrl+Shift+X",
         .run = onPane([](TerminalTab &tab, ShellPane *pane) { tab.closePane(pane); })},
        {.id = broadcastId,
         .scope = Scope::Terminal,
         .text = tr("Type into all panes"),
         .keys = "Ctrl+Shift+I",
         .isChecked = false,
         .run = on<TerminalTab>([](TerminalTab &tab, bool isOn) { tab.setBroadcasting(isOn); })},
    };
}

Command reconnectAllCommand()
{
    return {
        .id = ShellPane::reconnectAllId,
        .scope = Scope::Window,
        .text = ShellPane::tr("Reconnect all shells"),
        .run =
            [](Desk &desk, const Subject &) {
                for (ShellPane *pane : desk.windowFor({})->findChildren<ShellPane *>())
                    pane->reconnect();
            },
    };
}

Command terminalSettingsCommand()
{
    return {
        .id = "terminal.settings",
        .scope = Scope::Terminal,
        .text = TerminalTab::tr("Terminal settings…"),
        .run =
            [](Desk &desk, const Subject &subject) {
                (new TerminalLookDialog(desk.workspace().settings(), desk.windowFor(subject)))->show();
            },
    };
}

} // namespace Podhatch
