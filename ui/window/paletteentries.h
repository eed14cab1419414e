#pragma once

#include "ui/features/browser/contextview.h"
#include "ui/window/commandpalette.h"

namespace Podhatch {

// Offers the view's actions, kinds, namespaces, rows and pods.
void addEntriesOf(ContextView &view, CommandPalette &palette);

} // namespace Podhatch
