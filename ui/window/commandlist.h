#pragma once

#include "ui/commands/command.h"

namespace Podhatch {

// Every command of the window, in the order of the menus.
CommandList allCommands();

} // namespace Podhatch
