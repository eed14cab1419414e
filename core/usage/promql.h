#pragma once

#include "core/cluster/objectref.h"
#include "core/usage/prometheus.h"

namespace Podhatch {

// The expressions for the charts of a pod, a node, a claim or a workload: CPU and then memory, or a claim's bytes.
// A workload's pods are those whose names it would make, so past ones count too, and `podNames` besides.
QStringList expressionsFor(const ObjectRef &object, const QStringList &podNames, HistoryRange range);

} // namespace Podhatch
