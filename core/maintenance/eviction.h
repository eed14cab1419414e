#pragma once

#include "core/operations/changeeach.h"

namespace Podhatch {

Change evictionOf(const QList<ObjectRef> &pods);
// It does not wait for the pods to go, and does not try again when a budget refuses.
Job<ChangeResults> *evictEach(const Permit &permit, QObject *owner);
// One of the permit's pods. With a UID, it spares another pod that has taken the name.
Job<Done> *evictPod(const Permit &permit, const ObjectRef &pod, std::optional<int> graceSeconds, QObject *owner);

} // namespace Podhatch
