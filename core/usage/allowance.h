#pragma once

#include "core/usage/figures.h"

#include <QJsonObject>

namespace Podhatch {

// What a container or a pod asks for, and what it may use. 0 means none.
struct Allowance
{
    bool operator==(const Allowance &) const = default;

    Amounts request;
    Amounts limit;
};

Allowance allowanceOfContainer(const QJsonObject &container);

// As the scheduler counts: the larger of the containers' sum, sidecars included, and what any init container needs
// beside the sidecars before it. The pod's own `resources` replace that, and its overhead is added. A pod has no limit
// if one of its containers or sidecars has none. It reads only `containers`, `initContainers`, `resources` and
// `overhead`, and of a container only `resources` and `restartPolicy`.
Allowance allowanceOfPod(const QJsonObject &spec);

Amounts allocatableOf(const QJsonObject &node); // From its status.

} // namespace Podhatch
