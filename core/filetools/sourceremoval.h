#pragma once

#include "core/filetools/errand.h"

namespace Podhatch {

// The second half of a move. It deletes each source of a finished copy into a folder, and says why it kept the others.
//
// It does not go by what the copy reported, since a source may have changed since, and a file may have been skipped. A
// source goes only if everything in it is at the destination now, with the same content, and is not the very same file.
// So it is safe to run again.
Job<Gaps> *removeCopiedSources(const Permit &permit, const CopyRequest &request, const CopyResult &result,
                               QObject *owner);

} // namespace Podhatch
