#pragma once

#include "core/route/route.h"

namespace Podhatch {

// The first route whose first hop takes a connection, or else the last. It sends nothing to any of them, so what a
// proxy makes of a password never counts. It blocks, if there is more than one.
Route chooseRoute(const QList<Route> &routes);

} // namespace Podhatch
