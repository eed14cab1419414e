#pragma once

#include "core/cluster/cluster.h"
#include "core/cluster/resourcekind.h"

namespace Podhatch {

// Every kind that the server has, from any thread. A group whose own server is down is left out.
Job<ResourceKinds> *discoverKinds(const ClusterPtr &cluster, QObject *owner);
Job<QString> *fetchVersion(const ClusterPtr &cluster, QObject *owner); // The server's, printable.

} // namespace Podhatch
