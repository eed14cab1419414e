#pragma once

#include <string>

namespace Podhatch {

// Runs a command, and returns its status as a shell would. Its process group ends with it, or on SIGTERM. Whatever has
// left that group, as a daemon does, ends with the process `parent`.
int tie(const std::string &parent, char **command);

} // namespace Podhatch
