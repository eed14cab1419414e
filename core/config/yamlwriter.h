#pragma once

#include <QJsonValue>

namespace Podhatch {

enum class YamlUse {
    Output,
    Editor, // A string that would be slow to lay out is quoted, escaped and folded. It reads back the same.
};

// Whether some reader of YAML might take this for a number, a boolean, a date or null.
bool looksLikeAnotherType(const QString &text);

// Block-style YAML in which a string that looks like a number or a boolean is quoted.
QByteArray toYaml(const QJsonValue &value, YamlUse use = YamlUse::Output);

} // namespace Podhatch
