#pragma once

#include "core/cluster/objectref.h"

namespace Podhatch {

enum class Change { Delete, Restart, Scale };

// Why one of the objects that were asked about cannot be changed.
struct Refusal
{
    qsizetype index;
    Error error;
};

// Asks about every object, and changes nothing. That way a selection is not left half changed for a reason
// that could have been known.
Job<QList<Refusal>> *checkChange(Change change, const QList<ObjectRef> &objects, QObject *owner);

// A restart changes the template, and a paused Deployment would act on that only when it is resumed.
Result<Done> allowRestart(const ObjectRef &workload, const QJsonObject &json);

QString placeOf(const ObjectRef &object); // "deployment/web in shop", printable and short.
QStringList namespacesOf(const QList<ObjectRef> &objects);

} // namespace Podhatch
