#include "core/config/yamlwriter.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

bool looksLikeAnotherType(const QString &text)
{
    static const QRegularExpression other(
        uR"(^(|~|null|y|n|yes|no|on|off|true|false|[-+.]*\d[\w:.+\- ]*|[-+]?\.(inf|nan)|<<|=)$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return other.match(text).hasMatch();
}

void emitJson(YAML::Emitter &out, const QJsonValue &value)
{
    if (value.isObject()) {
        const QJsonObject object = value.toObject();
        out << (object.isEmpty() ? YAML::Flow : YAML::Block) << YAML::BeginMap;
        for (auto entry = object.begin(); entry != object.end(); ++entry) {
            emitJson(out << YAML::Key, entry.key());
            emitJson(out << YAML::Value, entry.value());
        }
        out << YAML::EndMap;
    } else if (value.isArray()) {
        const QJsonArray array = value.toArray();
        out << (array.isEmpty() ? YAML::Flow : YAML::Block) << YAML::BeginSeq;
        for (const auto &item : array)
            emitJson(out, item);
        out << YAML::EndSeq;
    } else if (value.isString()) {
        if (looksLikeAnotherType(value.toString()))
            out << YAML::DoubleQuoted;
        out << value.toString().toStdString();
    } else if (value.isNull()) {
        out << YAML::Null;
    } else {
        out << value.toVariant().toString().toStdString();
    }
}

} // namespace

QByteArray toYaml(const QJsonValue &value)
{
    YAML::Emitter out;
    emitJson(out, value);
    return QByteArray(out.c_str(), qsizetype(out.size())) + '\n';
}

} // namespace Podhatch
