#include "core/base/tr.h"
#include "ui/commands/desk.h"
#include "ui/features/help/aboutdialog.h"
#include "ui/features/help/shortcutsheet.h"

namespace Podhatch {

Command shortcutsCommand()
{
    return {
        .id = "help.keys",
        .scope = Scope::Window,
        .text = Tr::tr("Keyboard shortcuts"),
        .keys = "Ctrl+Shift+H; F1",
        .submenu = Tr::tr("Help"),
        .run = [](Desk &desk,
                  const Subject &subject) { (new ShortcutSheet(desk.commands(), desk.windowFor(subject)))->show(); },
    };
}

Command aboutCommand()
{
    return {
        .id = "help.about",
        .scope = Scope::Window,
        .text = Tr::tr("About Podhatch"),
        .submenu = Tr::tr("Help"),
        .run = [](Desk &desk,
                  const Subject &subject) { (new AboutDialog(desk.workspace(), desk.windowFor(subject)))->open(); },
    };
}

} // namespace Podhatch
