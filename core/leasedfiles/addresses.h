#pragma once

#include "core/config/context.h"
#include "core/files/filesystem.h"

namespace Podhatch {

// What a FileSystem::address() names, for work that the user once started there. A claim or a node is allowed what it
// was then: writing, and a helper pod.
FileSystemPtr fileSystemAt(const QJsonObject &address, const std::function<ClusterPtr(const ContextId &)> &clusterOf);

} // namespace Podhatch
