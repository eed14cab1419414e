#pragma once

#include <QJsonObject>

namespace Podhatch {

// Keys and values that JSON, YAML or Qt treat specially, put together as the seed decides.
QJsonObject awkwardJson(quint32 seed, int entries);

} // namespace Podhatch
