#pragma once

#include "core/lease/leasekeeper.h"

namespace Podhatch {

// A container that has all of the claim's files at the lease's root: a running pod's, or else a helper's.
Result<LeasePtr> leaseClaim(const ObjectRef &claim, const LeaseTerms &terms, const Worker &worker);

} // namespace Podhatch
