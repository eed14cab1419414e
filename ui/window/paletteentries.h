#pragma once

#include "ui/features/browser/contextview.h"
#include "ui/window/commandpalette.h"

namespace Podhatch {

// Offers the view's actions, pins, kinds and namespaces, and its objects once the user types.
void addEntriesOf(ContextView &view, CommandPalette &palette);

} // namespace Podhatch
