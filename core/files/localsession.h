#pragma once

#include "core/files/filesession.h"
#include "core/threads/threads.h"

namespace Podhatch {

// This computer's files.
std::unique_ptr<FileSession> openLocalSession(const Worker &worker);

} // namespace Podhatch
