#pragma once

#include "core/operations/changeeach.h"

namespace Podhatch {

Change cordoningOf(const QList<ObjectRef> &nodes); // For both directions.
Job<ChangeResults> *cordonEach(const Permit &permit, QObject *owner);
Job<ChangeResults> *uncordonEach(const Permit &permit, QObject *owner);

} // namespace Podhatch
