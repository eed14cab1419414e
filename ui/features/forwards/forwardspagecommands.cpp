#include "ui/features/forwards/forwardrow.h"
#include "ui/features/forwards/forwardspage.h"

#include <QClipboard>
#include <QGuiApplication>

namespace Podhatch {

CommandList ForwardsPage::commands()
{
    const CommandGroup running{
        {.id = "forwards.start",
         .scope = Scope::Forwards,
         .text = tr("Start"),
         .icon = "run",
         .button = "startForwardsButton",
         .run = on<ForwardsPage>([](ForwardsPage &page) { page.setRunning(page.selection(), true); })},
        {.id = "forwards.stop",
         .scope = Scope::Forwards,
         .text = tr("Stop"),
         .icon = "stop",
         .button = "stopForwardsButton",
         .run = on<ForwardsPage>([](ForwardsPage &page) { page.setRunning(page.selection(), false); })},
        {.id = "forwards.startGroup",
         .scope = Scope::Forwards,
         .text = tr("Start the group"),
         .icon = "plug",
         .button = "startGroupButton",
         .run = on<ForwardsPage>([](ForwardsPage &page) { page.setRunning(page.groupsOfSelection(), true); })},
        {.id = "forwards.stopGroup",
         .scope = Scope::Forwards,
         .text = tr("Stop the group"),
         .icon = "unplugged",
         .button = "stopGroupButton",
         .run = on<ForwardsPage>([](ForwardsPage &page) { page.setRunning(page.groupsOfSelection(), false); })},
    };
    const CommandGroup reaching{
        {.id = "forwards.open",
         .scope = Scope::Forwards,
         .text = tr("Open in browser"),
         .icon = "link",
         .button = "openForwardButton",
         .run = on<ForwardsPage>([](ForwardsPage &page) {
             if (const PortForward *forward = page.selection().value(0).running)
                 openInBrowser(*forward);
         })},
        {.id = "forwards.copy",
         .scope = Scope::Forwards,
         .text = tr("Copy the address"),
         .icon = "copy",
         .keys = "Ctrl+C",
         .run = on<ForwardsPage>([](ForwardsPage &page) {
             if (const PortForward *forward = page.selection().value(0).running)
                 QGuiApplication::clipboard()->setText(localAddressOf(*forward));
         })},
    };
    const CommandGroup keeping{
        {.id = "forwards.edit",
         .scope = Scope::Forwards,
         .text = tr("Edit…"),
         .icon = "edit",
         .keys = "F2",
         .button = "editForwardButton",
         .run = on<ForwardsPage>(
             [](ForwardsPage &page) { page.m_forwards.edit(page.selection().value(0).forward.id, page.window()); })},
        {.id = "forwards.withWindow",
         .scope = Scope::Forwards,
         .text = tr("Start with the window"),
         .isChecked = false,
         .run = on<ForwardsPage>([](ForwardsPage &page, bool starts) { page.setStartsWithWindow(starts); })},
        {.id = "forwards.delete",
         .scope = Scope::Forwards,
         .text = tr("Delete…"),
         .icon = "delete",
         .keys = "Delete",
         .button = "deleteForwardButton",
         .run = on<ForwardsPage>([](ForwardsPage &page) { page.askToDelete(); })},
    };
    return {running, reaching, keeping};
}

CommandList forwardsPageCommands()
{
    return ForwardsPage::commands();
}

} // namespace Podhatch
