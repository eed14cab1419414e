#pragma once

#include "core/cluster/cluster.h"
#include "core/usage/figures.h"

namespace Podhatch {

// The two sources behind fetchUsage(). Both run on the I/O thread, and their errors name them.
Job<UsageFigures> *askMetricsApi(const ClusterPtr &cluster, const UsageQuery &query, QObject *owner);
Job<UsageFigures> *askKubelets(const ClusterPtr &cluster, const UsageQuery &query, QObject *owner);

} // namespace Podhatch
