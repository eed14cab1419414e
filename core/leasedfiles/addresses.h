#pragma once

#include "core/config/context.h"
#include "core/files/filesystem.h"

namespace Podhatch {

enum class StoredUse { Reading, Writing };

// What a FileSystem::address() names, for work that the user once started there. A claim or a node may start the helper
// pod that it was allowed then.
FileSystemPtr fileSystemAt(const QJsonObject &address, const std::function<ClusterPtr(const ContextId &)> &clusterOf,
                           StoredUse use);

} // namespace Podhatch
