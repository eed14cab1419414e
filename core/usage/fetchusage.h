#pragma once

#include "core/cluster/cluster.h"
#include "core/usage/figures.h"

namespace Podhatch {

// Asks once, from any thread. CPU and memory come from metrics.k8s.io, or else from the kubelets. Claims always come
// from the kubelets. If only some nodes fail, it succeeds and names them in `gaps`. If it fails, the error says why
// each source did; its kind is Forbidden if the role is what stands in the way.
Job<UsageFiguresPtr> *fetchUsage(const ClusterPtr &cluster, const UsageQuery &query, QObject *owner);

} // namespace Podhatch
