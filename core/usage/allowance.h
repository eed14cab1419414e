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

// See requestOfPod() and limitOfPod(). It reads only `containers`, `initContainers`, `resources` and `overhead`, and of
// a container only `resources` and `restartPolicy`.
Allowance allowanceOfPod(const QJsonObject &spec);

Amounts allocatableOf(const QJsonObject &node); // From its status.

} // namespace Podhatch
