#pragma once

#include "app/syntax/arguments.h"

namespace Podhatch {

Flag agentFlag();
Result<std::optional<bool>> agentWishIn(const Arguments &arguments); // None without the flag.

} // namespace Podhatch
