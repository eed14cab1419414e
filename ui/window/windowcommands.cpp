#include "ui/commands/commandids.h"
#include "ui/window/contextbar.h"
#include "ui/window/mainwindow.h"
#include "ui/window/tooltabs.h"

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
        {.id = "window.palette",
         .scope = Scope::Window,
         .text = tr("Go to or run…"),
         .icon = "search",
         .keys = "Ctrl+Shift+P",
         .button = "paletteButton",
         .isInMenu = false,
         .run = on<MainWindow>([](MainWindow &window) { window.showPalette(); })},
        {.id = "manifest.applyFile",
         .scope = Scope::Window,
         .text = tr("Apply a file…"),
         .needs = Need::Context,
         .run = on<FileIntake>([](FileIntake &intake) { intake.chooseManifest(); })},
        {.id = "context.switch",
         .scope = Scope::Window,
         .text = tr("Switch context"),
         .keys = "Ctrl+Shift+K",
         .run = on<ContextBar>([](ContextBar &bar) { bar.chooseContext(); })},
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
