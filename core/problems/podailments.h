#pragma once

#include "core/problems/item.h"

namespace Podhatch {

constexpr qint64 restartsMatterFor = 3600; // Seconds. An older restart of a container that is ready is history.

// What the pod's own object tells. It does not depend on the clock.
QList<Ailment> ailmentsOf(const QJsonObject &json, qint64 created);
Ailment unseenByScheduler(qint64 created);

} // namespace Podhatch
