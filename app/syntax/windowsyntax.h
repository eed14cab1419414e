#pragma once

#include "app/syntax/syntax.h"

namespace Podhatch {

// The window's command line. It is here because podhatch-cli completes it, and writes its man page.
const ProgramSyntax &windowSyntax();

} // namespace Podhatch
