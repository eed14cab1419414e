#pragma once

#include "core/base/jsonpath.h"

#include <QJsonObject>

namespace Podhatch {

// The objects in the order of --sort-by: numbers and quantities by their size, and other text by its characters.
// Objects that lack the field come first. It fails if all do.
Result<QList<QJsonObject>> sortedBy(const JsonPath &field, const QList<QJsonObject> &objects);

} // namespace Podhatch
