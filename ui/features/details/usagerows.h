#pragma once

#include "core/usage/objectusage.h"
#include "ui/features/details/pagerows.h"

namespace Podhatch {

// The Usage section of a page. It is empty for an object that has none.
PageRows usageRows(const ObjectUsage &usage);

} // namespace Podhatch
