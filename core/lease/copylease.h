#pragma once

#include "core/cluster/guard.h"
#include "core/lease/lease.h"

namespace Podhatch {

// A shell in a copy of a pod, in place of one container's command. The permit must cover Risk::Loss.
// Without a container's name, it takes the one that crashes, or else the default one. An empty image means that
// container's own.
LeaseOffer copyLease(const Permit &permit, const ContainerRef &original, const QString &image = {});

} // namespace Podhatch
