#pragma once

#include "core/cluster/objectref.h"

namespace Podhatch {

// One failure does not stop the others. What is gone already counts as deleted.
Job<Done> *deleteEach(const QList<ObjectRef> &objects, QObject *owner);
Job<Done> *restartEach(const QList<ObjectRef> &objects, QObject *owner);
Job<Done> *scaleEach(const QList<ObjectRef> &objects, int replicas, QObject *owner);

Job<int> *fetchReplicas(const ObjectRef &object, QObject *owner);
// The Deployment, StatefulSet or DaemonSet whose restart replaces the pod.
Job<ObjectRef> *fetchWorkloadOf(const ObjectRef &pod, QObject *owner);

} // namespace Podhatch
