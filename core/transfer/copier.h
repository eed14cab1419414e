#pragma once

#include "core/transfer/copyrequest.h"

namespace Podhatch {

// Carries out a copy, blocking the worker.
//
// Each part of the plan is built inside a private folder next to where it belongs. Only when all of it
// has arrived and been checked is it renamed into place. Until then, a failure or a cancel leaves the
// destination as it was. Partial files are kept if the connection is at fault, or if the worker was
// cancelled and `keepsPartial` says so; a later call with the same `memory` carries on from them.
CopyResult copyFiles(const Permit &permit, const CopyRequest &request, CopyMemory memory, CopyObserver &observer,
                     const Worker &worker, const std::function<bool()> &keepsPartial);

// Removes the partial files of a copy that is not running.
Result<Done> discardPartialFiles(const CopyRequest &request, const CopyMemory &memory);

} // namespace Podhatch
