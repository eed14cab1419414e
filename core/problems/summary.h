#pragma once

#include "core/helm/helmrevision.h"
#include "core/problems/inspection.h"
#include "core/problems/survey.h"

// The parts of a survey that are not problems. Each has no value unless its lists are known.
namespace Podhatch {

std::optional<Survey::PodCounts> countPods(const Inspection &inspection);
std::optional<QList<Survey::Node>> listNodes(const Inspection &inspection);
std::optional<QList<Survey::Warning>> recentWarnings(Inspection &inspection);
std::optional<QList<Survey::Change>> recentChanges(const Inspection &inspection);

// The latest revision of a Helm release.
struct ReleaseFacts
{
    HelmRevision revision;
    ObjectRef release;
    ObjectRef record;
};
QList<ReleaseFacts> releasesIn(const Inspection &inspection);

} // namespace Podhatch
