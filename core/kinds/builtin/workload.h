#pragma once

#include "core/kinds/observed.h"
#include "core/kinds/page/pagedraft.h"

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

void writeWorkloadPage(PageDraft &page); // For a kind that keeps a number of pods.
void addImages(PageDraft &page, const QJsonValue &podTemplate);
PageFact progressFact(const QString &label, int done, int wanted);

} // namespace Podhatch
