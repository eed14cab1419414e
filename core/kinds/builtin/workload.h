#pragma once

#include "core/kinds/observed.h"

namespace Podhatch {

// The pods of a workload. The server leaves out a count of zero.
struct PodCounts
{
    static PodCounts ofReplicas(const Observed &workload);

    int wanted;
    int present;
    int ready;
    int available;
    int outdated = 0; // Those that a rollout has still to replace.
};

Verdict judgeCounts(const Observed &workload, const PodCounts &pods);
Verdict judgeReplicas(const Observed &workload); // For a kind that has no rollouts.
bool updatesOnlyOnDelete(const Observed &workload);

} // namespace Podhatch
