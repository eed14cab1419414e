#pragma once

#include "core/kinds/objectreport.h"

namespace Podhatch {

// A section for each container, in the order in which they start.
QList<ObjectReport::Section> containerSections(const QJsonObject &pod);

} // namespace Podhatch
