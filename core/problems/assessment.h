#pragma once

#include "core/problems/inventory.h"
#include "core/problems/survey.h"

namespace Podhatch {

struct Assessment
{
    // Runs every check and sums up, in time that is linear in the inventory. `now` is in seconds since the epoch.
    static Assessment of(const Inventory &inventory, qint64 now);

    Survey survey;
    qint64 nextDue = 0; // When time alone may change it, or 0.
    bool hasMountedClaims = false;
};

} // namespace Podhatch
