#pragma once

#include "core/kinds/datakeys.h"
#include "core/operations/changeeach.h"

namespace Podhatch {

Change keyEditOf(const QList<ObjectRef> &objects);
// Stores one key of the permit's ConfigMap or Secret. It fails if the object is no longer at `resourceVersion`.
Job<ChangeResults> *storeKey(const Permit &permit, const DataKey &key, const QString &resourceVersion, QObject *owner);

} // namespace Podhatch
