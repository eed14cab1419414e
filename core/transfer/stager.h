#pragma once

#include "core/transfer/planner.h"

namespace Podhatch {

// Builds a part inside its staging folder: folders, then files, and links last, so that nothing is ever
// written through a link. An item that cannot be read is marked as left out, and reported in `result`.
Result<Done> stagePart(Crossing &crossing, PlanPart &part, const QByteArray &staging, CopyResult &result);

} // namespace Podhatch
