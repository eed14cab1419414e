#include "ui/commands/commandids.h"
#include "ui/window/mainwindow.h"
#include "ui/window/sidebarhead.h"
#include "ui/window/tooltabs.h"
#include "ui/window/tray.h"

#include <QMenu>

namespace Podhatch {

Command addKubeConfigCommand()
{
    return {
        .id = CommandId::addKubeConfig,
        .scope = Scope::Window,
        .text = MainWindow::tr("Add a kubeconfig file…"),
        .keys = "Ctrl+Shift+O",
        .run = on<FileIntake>([](FileIntake &intake) { intake.chooseKubeConfig(); }),
    };
}

Command pasteKubeConfigCommand()
{
    return {
        .id = CommandId::pasteKubeConfig,
        .scope = Scope::Window,
        .text = MainWindow::tr("Paste a kubeconfig…"),
        .run =
            [](Desk &desk, const Subject &subject) {
                if (auto *intake = toolOf<FileIntake>(subject))
                    intake->pasteKubeConfig(desk.workspace().settingsFolder());
            },
    };
}

Command quitCommand()
{
    return {
        .id = "window.quit",
        .scope = Scope::Window,
        .text = MainWindow::tr("Quit"),
        .keys = "Ctrl+Shift+Q",
        .run = on<MainWindow>([](MainWindow &window) { window.close(); }),
    };
}

CommandGroup MainWindow::commands()
{
    return {
        {.id = paletteId,
         .scope = Scope::Window,
         .text = tr("Go to or run…"),
         .icon = "search",
         .keys = "Ctrl+Shift+P",
         .button = "paletteButton",
         .isInMenu = false,
         .run = on<MainWindow>([](MainWindow &window) { window.showPalette(); })},
        {.id = menuId,
         .scope = Scope::Window,
         .text = tr("Menu"),
         .icon = "menu",
         .keys = "F10",
         .button = "menuButton",
         .isInMenu = false,
         .run = on<MainWindow>([](MainWindow &window) { window.m_menu->popup(window.m_head->menuPosition()); })},
        {.id = "manifest.applyFile",
         .scope = Scope::Window,
         .text = tr("Apply a file…"),
         .needs = Need::Context,
         .run = on<FileIntake>([](FileIntake &intake) { intake.chooseManifest(); })},
        {.id = CommandId::switchContext,
         .scope = Scope::Window,
         .text = tr("Switch context"),
         .icon = "search",
         .keys = "Ctrl+Shift+K",
         .button = "switchContextButton",
         .run = on<MainWindow>([](MainWindow &window) { window.showContexts(); })},
        {.id = tableId,
         .scope = Scope::Window,
         .text = tr("Return to the table"),
         .keys = "Ctrl+Shift+J",
         .run = on<MainWindow>([](MainWindow &window) { window.returnToTable(); })},
        {.id = maximiseId,
         .scope = Scope::Window,
         .text = tr("Maximise the tools"),
         .icon = "tools-maximise",
         .keys = "Ctrl+Shift+M",
         .button = "maximiseButton",
         .run = on<MainWindow>([](MainWindow &window) { window.toggleMaximised(); })},
        {.id = "window.activity",
         .scope = Scope::Window,
         .text = tr("Go to transfers and notices"),
         .keys = "Ctrl+Shift+Z",
         .run = on<Tray>([](Tray &tray) { tray.hasFocusInside() ? tray.fold() : tray.open(); })},
    };
}

CommandGroup ToolTabs::commands()
{
    return {
        {.id = "tab.next",
         .scope = Scope::Window,
         .text = tr("Next tab"),
         .keys = "Ctrl+PgDown",
         .run = on<ToolTabs>([](ToolTabs &tabs) { tabs.step(1); })},
        {.id = "tab.previous",
         .scope = Scope::Window,
         .text = tr("Previous tab"),
         .keys = "Ctrl+PgUp",
         .run = on<ToolTabs>([](ToolTabs &tabs) { tabs.step(-1); })},
        {.id = listId,
         .scope = Scope::Window,
         .text = tr("List all tabs"),
         .keys = "Ctrl+Shift+Y",
         .run = on<ToolTabs>([](ToolTabs &tabs) { tabs.showList(); })},
        {.id = detachId,
         .scope = Scope::Window,
         .text = tr("Detach tab"),
         .keys = "Ctrl+Shift+L",
         .run = on<ToolTabs>([](ToolTabs &tabs) { tabs.moveCurrent(); })},
        {.id = closeId,
         .scope = Scope::Window,
         .text = tr("Close tab"),
         .keys = "Ctrl+Shift+W",
         .run = on<ToolTabs>([](ToolTabs &tabs) { tabs.closeCurrent(); })},
    };
}

} // namespace Podhatch
