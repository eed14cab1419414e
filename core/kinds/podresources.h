#pragma once

#include <QJsonValue>

namespace Podhatch {

// One resource, such as "cpu", in cores, bytes or pieces. 0 means none.

double amountIn(const QJsonValue &resourceList, QStringView resource);

// As the scheduler counts: the larger of the containers' sum, sidecars included, and what any init container needs
// beside the sidecars before it. The pod's own `resources` replace that, and its overhead is added.
double requestOfPod(const QJsonValue &spec, QStringView resource);
// The same for limits. A pod has none if one of its containers or sidecars has none.
double limitOfPod(const QJsonValue &spec, QStringView resource);

} // namespace Podhatch
