#pragma once

#include "core/transfer/planner.h"

namespace Podhatch {

// Takes stock of a staging folder that an earlier run left. Files that checksums vouch for are marked in
// `part` as staged, or as staged in part. Everything else, every link included, is removed.
Result<Done> salvage(Crossing &crossing, PlanPart &part, const QByteArray &staging);

} // namespace Podhatch
