#pragma once

#include "ui/commands/subject.h"

namespace Podhatch {

// Calls `chosen` with the container of a subject that has one pod: the one that it names, the pod's only one, or the
// one that the user picks from a menu.
void chooseContainer(const Subject &subject, const std::function<void(const ContainerRef &)> &chosen);

} // namespace Podhatch
