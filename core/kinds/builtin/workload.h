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

// Only a Deployment has a field for a pause. A StatefulSet or a DaemonSet is paused by the update strategy OnDelete,
// with its own strategy kept in this annotation.
constexpr QLatin1String heldStrategyAnnotation("podhatch.app/paused-update-strategy");
bool isPaused(const QJsonValue &workload);
Verdict unlessPaused(const Observed &workload, const Verdict &verdict); // One that is well and paused is idle.

void writeWorkloadPage(PageDraft &page); // For a kind that keeps a number of pods.
void addImages(PageDraft &page, const QJsonValue &podTemplate);
PageFact progressFact(const QString &label, int done, int wanted);

} // namespace Podhatch
