#include "ui/commands/findcommands.h"

#include "core/base/tr.h"
#include "ui/kit/findbar.h"

namespace Podhatch {

CommandGroup findCommands(Scope scope)
{
    return {
        {.id = "find.next",
         .scope = scope,
         .text = Tr::tr("Find next"),
         .keys = "F3",
         .isInMenu = false,
         .run = on<FindBar>([](FindBar &bar) { bar.find(FindBar::Step::Next); })},
        {.id = "find.previous",
         .scope = scope,
         .text = Tr::tr("Find previous"),
         .keys = "Shift+F3",
         .isInMenu = false,
         .run = on<FindBar>([](FindBar &bar) { bar.find(FindBar::Step::Previous); })},
    };
}

} // namespace Podhatch
