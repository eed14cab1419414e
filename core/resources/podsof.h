#pragma once

#include "core/cluster/objectref.h"
#include "core/resources/resourcequery.h"

namespace Podhatch {

// The pods of a workload, a service or a node. `json` is the object itself. A workload's pods are those that it owns,
// and a service's are all that its selector matches.
Result<ResourceQuery> podsOf(const ObjectRef &object, const QJsonObject &json);
Job<ResourceQuery> *fetchPodsOf(const ObjectRef &object, QObject *owner);

// The pods that can take the place of `pod`. There is no query if no controller would replace it.
Job<std::optional<ResourceQuery>> *fetchSiblingsOf(const ClusterPtr &cluster, const QJsonObject &pod, QObject *owner);

// The running pod that kubectl would choose, or an empty object. The one with the UID `preferred` wins over any that
// is no readier.
Job<QJsonObject> *fetchBestPod(const ClusterPtr &cluster, const ResourceQuery &pods, const QString &preferred,
                               QObject *owner);

} // namespace Podhatch
