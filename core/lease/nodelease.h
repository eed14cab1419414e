#pragma once

#include "core/cluster/guard.h"
#include "core/lease/lease.h"

namespace Podhatch {

// Root's shell on a node, through a privileged helper pod in that namespace. The permit must cover Risk::Loss.
// An empty image means the default debug image.
LeaseOffer nodeLease(const Permit &permit, const QString &node, const QString &namespaceName, const QString &image);

} // namespace Podhatch
