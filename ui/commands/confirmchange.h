#pragma once

#include "ui/commands/command.h"

namespace Podhatch {

// The one path of a command that changes objects: it asks the user, then the guard, and then does the work and shows
// its results. The subject's objects may be of several clusters.
void confirmChange(const Changing &changing, Desk &desk, const Subject &subject);

// "deployment/web in shop", "3 pods in 2 namespaces" or "4 nodes in 2 contexts", printable.
QString phraseFor(const QList<ObjectRef> &objects);

} // namespace Podhatch
