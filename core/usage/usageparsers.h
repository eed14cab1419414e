#pragma once

#include "core/base/result.h"
#include "core/usage/figures.h"

namespace Podhatch {

// An entry that lacks a figure is left out, so that it cannot pass for one that uses nothing.

// What metrics.k8s.io says of pods or nodes: a list, or one object.
Result<UsageFigures> parseMetrics(const QByteArray &json, bool wantsContainers);
// What a kubelet's /stats/summary says of its node, its pods and their claims.
Result<UsageFigures> parseKubeletSummary(const QByteArray &json, bool wantsContainers);

} // namespace Podhatch
