#pragma once

#include "app/agent/descriptor.h"

// The agent's private folder, which is the working folder of all its processes. Each of them holds a shared lock on it,
// so the last to leave knows that it is the last.
namespace Podhatch::Agent::Home {

Descriptor enter();
void leave(Descriptor lock); // The last one removes the agent's files, and the folder.

// While this is held, no other process looks for a shell's socket or makes one. It fails if the folder has gone.
Descriptor takeTurn();

} // namespace Podhatch::Agent::Home
