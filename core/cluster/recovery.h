#pragma once

#include "core/cluster/cluster.h"

namespace Podhatch {

// Whether the way to the cluster was at fault, so that any success on that way outdates the error.
bool isAboutRoute(const Error &error);

// Finishes when something gets through where `failure` did not: an exchange with this cluster, or with any cluster
// behind a proxy that could not be reached. It never finishes for other failures. From any thread.
Job<Done> *awaitRecovery(const ClusterPtr &cluster, const Error &failure, QObject *owner);

// A new exchange has worked. On the I/O thread.
void noteSuccess(const Cluster &cluster, const Link &link);

} // namespace Podhatch
