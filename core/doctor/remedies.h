#pragma once

#include "core/hops/finding.h"
#include "core/route/route.h"

namespace Podhatch {

// The next steps after that error at that finding's step and hop, the likeliest first.
QList<Finding::Remedy> remediesFor(const Error &error, const Finding &finding, const Route &route);

} // namespace Podhatch
