#pragma once

#include "core/operations/changeeach.h"

namespace Podhatch {

// Each change is a pair: what to put to the guard, and the work that takes the guard's permit. The work covers the
// permit's objects, and one failure does not stop the others.

Change deletionOf(const QList<ObjectRef> &objects);
// What is gone already counts as deleted. With a UID, it spares another object that has taken the name.
Job<ChangeResults> *deleteEach(const Permit &permit, QObject *owner);
// The same with another grace period than the object's own.
Job<ChangeResults> *deleteEachWithin(const Permit &permit, std::optional<int> graceSeconds, QObject *owner);
// Does not wait for a node to confirm that a pod has stopped. The caveat names the finalizers that still keep an
// object.
Job<ChangeResults> *forceDeleteEach(const Permit &permit, QObject *owner);
// Finishes when an object whose deletion the server has accepted is no longer there.
Job<Done> *awaitDeletion(const ObjectRef &object, QObject *owner);
QJsonObject deleteOptionsFor(const ObjectRef &object, std::optional<int> graceSeconds);

Change restartOf(const QList<ObjectRef> &objects);
Job<ChangeResults> *restartEach(const Permit &permit, QObject *owner);

Change scalingOf(const QList<ObjectRef> &objects);
Job<ChangeResults> *scaleEach(const Permit &permit, int replicas, QObject *owner);

Job<int> *fetchReplicas(const ObjectRef &object, QObject *owner);
// The Deployment, StatefulSet or DaemonSet whose restart replaces the pod.
Job<ObjectRef> *fetchWorkloadOf(const ObjectRef &pod, QObject *owner);

} // namespace Podhatch
