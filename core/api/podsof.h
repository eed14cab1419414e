#pragma once

#include "core/api/objectref.h"

namespace Podhatch {

// The pods of a workload, a service or a node. `json` is the object itself.
Result<ResourceQuery> podsOf(const ObjectRef &object, const QJsonObject &json);
Job<ResourceQuery> *fetchPodsOf(const ClusterPtr &cluster, const ObjectRef &object, QObject *owner);
QString selectorText(const QJsonObject &selector); // Of a LabelSelector or a plain map of labels.

} // namespace Podhatch
