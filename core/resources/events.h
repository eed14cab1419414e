#pragma once

#include "core/cluster/objectref.h"
#include "core/resources/resourcequery.h"

namespace Podhatch {

// Where an object's events are. `json` is the object itself, or empty until it has been fetched.
QList<ResourceQuery> eventsAbout(const ObjectRef &object, const QJsonObject &json);

bool isEvents(const ResourceKind &kind); // Of either API group.
// What an event is about. It fails if that is gone.
Job<ObjectRef> *fetchObjectOfEvent(const ObjectRef &event, const ResourceKinds &kinds, QObject *owner);

} // namespace Podhatch
