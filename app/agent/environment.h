#pragma once

// The agent is started by sh, which drops variables with names such as a.b, and changes others. The shell must get them
// as the container has them.
namespace Podhatch::Agent::Environment {

// Prints, in hexadecimal, the variables that sh was started with and has not passed on to this process. sh puts that
// into PODHATCH_DROPPED.
int printDropped(const char *shProcess);

// Returns whether any of them has a name that only bash passes on.
bool restoreDropped();

} // namespace Podhatch::Agent::Environment
