#pragma once

#include "core/lease/leasekeeper.h"

namespace Podhatch {

// Root's shell on a node, through a privileged helper pod in that namespace. The permit must cover Risk::Loss.
// An empty image means the default debug image.
LeaseOffer nodeLease(const Permit &permit, const QString &node, const QString &namespaceName, const QString &image);

// The same helper pod, with the node's files at the lease's root.
Result<LeasePtr> leaseNodeFiles(const ObjectRef &node, const LeaseTerms &terms, const Worker &worker);

} // namespace Podhatch
