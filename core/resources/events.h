#pragma once

#include "core/cluster/objectref.h"
#include "core/resources/resourcequery.h"

namespace Podhatch {

// Where an object's events are. `json` is the object itself, or empty until it has been fetched.
QList<ResourceQuery> eventsAbout(const ObjectRef &object, const QJsonObject &json);

} // namespace Podhatch
