#pragma once

#include "core/config/context.h"
#include "core/files/filesystem.h"

namespace Podhatch {

// Opens what FileSystem::address() names, for work that the user once started there. A claim or a node is allowed what
// it was then: writing, and a helper pod. Work on the same terms shares that pod, since a claim may admit only one.
class StoredPlaces
{
public:
    using ClusterLookup = std::function<ClusterPtr(const ContextId &)>;
    enum class Use { Reading, Writing };

    explicit StoredPlaces(ClusterLookup clusterOf);

    FileSystemPtr at(const QJsonObject &address, Use use);

private:
    const ClusterLookup m_clusterOf;
    QHash<QJsonObject, FileSystemPtr> m_leased;
};

} // namespace Podhatch
