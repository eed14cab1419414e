#pragma once

#include "core/cluster/guard.h"
#include "tests/support/lab.h"

namespace Podhatch {

// What the guard gives in a context without marks.
inline Permit permitFor(const ClusterPtr &cluster)
{
    return *Guard::permit(cluster, Risk::Loss);
}

inline Permit permitFor(const Change &change)
{
    return await(Guard::judge(change, Consent::none(), nullptr))->permit.value();
}

} // namespace Podhatch
