#pragma once

#include "core/transfer/planner.h"

namespace Podhatch {

// What can be deleted of `extra` without losing an excluded path. A folder that holds one gives way to the rest of its
// content. A folder that cannot be searched stays, and is reported in `result`.
Result<QList<ExtraEntry>> sparingExcluded(Crossing &crossing, const Excludes &excludes, const QList<ExtraEntry> &extra,
                                          CopyResult &result);

} // namespace Podhatch
