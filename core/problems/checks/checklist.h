#pragma once

#include "core/problems/inspection.h"

namespace Podhatch {

// A check reads the inspection's lists and reports to it. Each has a file here, and a line in checklist.cpp.
using Check = void (*)(Inspection &inspection);

const QList<Check> &problemChecks(); // In the order in which they run.

} // namespace Podhatch
