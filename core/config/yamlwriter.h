#pragma once

#include <QJsonValue>

namespace Podhatch {

// Block-style YAML in which a string that looks like a number or a boolean is quoted.
QByteArray toYaml(const QJsonValue &value);

} // namespace Podhatch
