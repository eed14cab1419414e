#pragma once

#include "core/kinds/kinddescription.h"

namespace Podhatch {

const QList<KindDescription> &describedKinds();
KindDescription describeCustomResource(); // For all that are not in that list.

} // namespace Podhatch
