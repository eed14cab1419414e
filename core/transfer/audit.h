#pragma once

#include "core/transfer/planner.h"

namespace Podhatch {

struct Shortfall
{
    PlanItem *item = nullptr;
    QString reason; // A whole sentence that names the path.
};

// Looks for a part's items under their final names, since a container's tools may not have done what they
// reported. Their content has been checked in the staging folder. `exempt` were written in place.
Result<QList<Shortfall>> auditArrivals(Crossing &crossing, PlanPart &part, const QSet<const PlanItem *> &exempt,
                                       QStringList &warnings);

} // namespace Podhatch
