#pragma once

#include "core/files/transfer.h"

namespace Podhatch {

// Carries out a copy, blocking the worker.
//
// Each source is built inside a private folder next to where it belongs: folders, then files, and links
// last, so that nothing is ever written through a link. Only when all of it has arrived and been checked
// is it renamed into place. Until then, a failure or a cancel leaves the destination as it was.
CopyResult copyFiles(const CopyRequest &request, const Worker &worker,
                     const std::function<void(const CopyProgress &)> &report);

} // namespace Podhatch
