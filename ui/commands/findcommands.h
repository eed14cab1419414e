#pragma once

#include "ui/commands/command.h"

namespace Podhatch {

// Next match and previous match, for a tool that has a FindBar.
CommandGroup findCommands(Scope scope);

} // namespace Podhatch
