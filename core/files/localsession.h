#pragma once

#include "core/files/filesession.h"
#include "core/threads/threads.h"

namespace Podhatch {

// This computer's files, through POSIX calls: Qt's own cannot name a file that is not valid UTF-8.
std::unique_ptr<FileSession> openLocalSession(const Worker &worker);

} // namespace Podhatch
