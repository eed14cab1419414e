#pragma once

#include "ui/commands/command.h"

namespace Podhatch {

// The one path of a command that changes objects: it asks the user, then the guard, and then does the work.
void confirmChange(const Changing &changing, const QList<ObjectRef> &objects, QWidget *parent);

} // namespace Podhatch
