#include "core/operations/manifest.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/config/yamlnode.h"
#include "core/config/yamlwriter.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QVariantMap>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QStringView secretMask = u"••••••••";
constexpr QStringView lastApplied = u"kubectl.kubernetes.io/last-applied-configuration";

template<typename Change>
void changeInside(QJsonObject &object, QStringView key, Change change)
{
    if (!object.value(key).isObject())
        return;
    QJsonObject inner = object.value(key).toObject();
    change(inner);
    object.insert(key, inner);
}

// Calls `change` with the key of each confidential value, the value, and its counterpart in `other`.
template<typename Change>
void changeSecretValues(QJsonObject &secret, const QJsonObject &other, Change change)
{
    for (const QStringView field : {QStringView(u"data"), QStringView(u"stringData")}) {
        changeInside(secret, field, [&](QJsonObject &values) {
            for (auto value = values.begin(); value != values.end(); ++value)
                *value = change(value.key(), *value, other[field][value.key()]);
        });
    }
    changeInside(secret, u"metadata", [&](QJsonObject &metadata) {
        changeInside(metadata, u"annotations", [&](QJsonObject &notes) {
            if (notes.contains(lastApplied))
                notes.insert(lastApplied, change(lastApplied.toString(), notes.value(lastApplied),
                                                 other[u"metadata"][u"annotations"][lastApplied]));
        });
    });
}

void maskSecret(QJsonObject &secret, const QJsonObject &earlier)
{
    changeSecretValues(secret, earlier, [](const QString &, const QJsonValue &value, const QJsonValue &was) {
        return QJsonValue(secretMask.toString() + (was.isString() && was != value ? Tr::tr(" (changed)") : QString()));
    });
}

void decodeSecret(QJsonObject &secret)
{
    QJsonObject texts;
    changeInside(secret, u"data", [&texts](QJsonObject &values) {
        for (const QString &key : values.keys()) {
            const QByteArray bytes = QByteArray::fromBase64(values.value(key).toString().toLatin1());
            if (const QString text = QString::fromUtf8(bytes);
                text.toUtf8() == bytes && !bytes.contains('\0') && text != secretMask) {
                texts.insert(key, text);
                values.remove(key);
            }
        }
    });
    if (secret.value(u"data").toObject().isEmpty())
        secret.remove(u"data");
    if (!texts.isEmpty())
        secret.insert(u"stringData", texts);
}

Result<Done> restoreSecret(QJsonObject &secret, const QJsonObject &original)
{
    QString unknown;
    changeSecretValues(secret, original,
                       [&unknown](const QString &key, const QJsonValue &value, const QJsonValue &was) {
                           if (value.toString() == secretMask && !was.isString())
                               unknown = key;
                           return value.toString() == secretMask && was.isString() ? was : value;
                       });
    if (!unknown.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("The value of \"%1\" is only a mask.").arg(printable(unknown)),
                     Tr::tr("Type a value, or show the values before you rename a key."));
    const QJsonObject texts = secret.value(u"stringData").toObject();
    for (auto text = texts.begin(); text != texts.end(); ++text) {
        if (text.value().isObject() || text.value().isArray())
            return Error(Error::Kind::Invalid,
                         Tr::tr("The value of \"%1\" in stringData is not text.").arg(printable(text.key())),
                         Tr::tr("Put it in quotes."));
    }
    return Done();
}

// `path` has the keys from the root, with nothing for a list's index.
bool holdsOnlyStrings(const QString &kind, const QString &path)
{
    static const QRegularExpression anywhere(
        uR"(/(metadata/(labels|annotations)|matchLabels|nodeSelector)/[^/]*$|ontainers/(env/value|args|command)$)"_s);
    static const QRegularExpression entry(uR"(^/(data|stringData)/[^/]*$)"_s);
    return (path.contains(anywhere) && !path.contains("/openAPIV3Schema/"_L1))
        || ((kind == "ConfigMap"_L1 || kind == "Secret"_L1) && path.contains(entry));
}

QJsonValue typedValue(const YamlNode &node, const QJsonValue &original, const QString &kind, const QString &path)
{
    if (node.type() == YamlNode::Type::List) {
        QJsonArray array;
        for (const YamlNode &item : node.items())
            array.append(typedValue(item, original[array.size()], kind, path));
        return array;
    }
    if (node.type() == YamlNode::Type::Map) {
        QVariantMap sorted; // Filling a QJsonObject out of order takes quadratic time.
        for (const auto &[key, value] : node.entries())
            sorted.insert(key, typedValue(value, original[key], kind, path + u'/' + QString(key).remove(u'/')));
        return QJsonObject::fromVariantMap(sorted);
    }
    const QJsonValue value = node.toJson();
    const bool staysText = !value.isString() && !value.isNull() && value != original
                        && (holdsOnlyStrings(kind, path) || (original.isString() && original.toString() == node.text())
                            || (original.isString() && !YamlNode::plainValue(original.toString()).isString()));
    return staysText ? node.text() : value;
}

// The first required field that the object lacks. Empty if it has them all.
QString missingFieldOf(const YamlNode &object)
{
    if (object[u"apiVersion"].text().isEmpty())
        return u"apiVersion"_s;
    if (object[u"kind"].text().isEmpty())
        return u"kind"_s;
    if (object[u"metadata"][u"name"].text().isEmpty())
        return u"metadata.name"_s;
    return {};
}

Result<Done> collectObjects(const YamlNode &node, const QJsonObject &original, QList<QJsonObject> &objects)
{
    const QString kind = node[u"kind"].text();
    if (kind.endsWith("List"_L1) && node[u"items"].type() == YamlNode::Type::List) {
        for (const YamlNode &item : node[u"items"].items()) {
            if (Result<Done> added = collectObjects(item, original, objects); !added)
                return added;
        }
        return Done();
    }
    QJsonObject object = typedValue(node, original, kind, {}).toObject();
    if (const QString missing = missingFieldOf(node); !missing.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("line %1: this object has no %2").arg(node.line()).arg(missing));
    if (Result<Done> restored = isSecret(object) ? restoreSecret(object, original) : Done(); !restored)
        return restored;
    objects.append(object);
    return Done();
}

Result<QList<QJsonObject>> objectsInText(const QString &text, const QJsonObject &original)
{
    const Result<QList<YamlNode>> documents = YamlNode::parseAll(text.toUtf8());
    if (!documents)
        return documents.error();
    QList<QJsonObject> objects;
    for (const YamlNode &document : *documents) {
        if (const Result<Done> added = document.isNull() ? Done() : collectObjects(document, original, objects); !added)
            return added.error();
    }
    if (objects.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("There is no object in the text."));
    return objects;
}

} // namespace

bool looksLikeManifest(const QString &text)
{
    static const QRegularExpression metadata(uR"(\bmetadata"?:)"_s);
    static const QRegularExpression kubeConfig(uR"((?m)^(kind: *["']?Config\b|clusters:|contexts:))"_s);
    return text.contains(metadata) && !text.contains(kubeConfig);
}

bool isSecret(const QJsonObject &object)
{
    return object[u"kind"] == "Secret"_L1 && object[u"apiVersion"] == "v1"_L1;
}

QString withoutValuesOf(const QJsonObject &secret, QString message)
{
    QStringList forms;
    for (const QJsonValue value : withEncodedData(secret).value(u"data").toObject()) {
        const QString plain = QString::fromUtf8(QByteArray::fromBase64(value.toString().toLatin1())).trimmed();
        forms << value.toString() << printable(plain) << plain.split(u'\n');
    }
    // One value may be part of another.
    std::ranges::sort(forms, std::greater(), &QString::size);
    for (const QString &form : std::as_const(forms)) {
        if (form.size() >= 4)
            message.replace(form, secretMask.toString());
    }
    return message;
}

QString manifestText(QJsonObject object, Secrets secrets, bool withManagedFields)
{
    if (!withManagedFields)
        changeInside(object, u"metadata", [](QJsonObject &metadata) { metadata.remove(u"managedFields"); });
    if (isSecret(object))
        secrets == Secrets::Masked ? maskSecret(object, {}) : decodeSecret(object);
    return object.isEmpty() ? QString() : QString::fromUtf8(toYaml(object, YamlUse::Editor));
}

std::pair<QString, QString> comparableTexts(QJsonObject before, QJsonObject after, Secrets secrets)
{
    const bool masks = isSecret(after) && secrets == Secrets::Masked;
    if (masks) {
        maskSecret(after, before);
        maskSecret(before, {});
    }
    const auto text = [masks](QJsonObject &object) {
        changeInside(object, u"metadata", [](QJsonObject &metadata) {
            for (const QString &key : {u"managedFields"_s, u"resourceVersion"_s, u"generation"_s})
                metadata.remove(key);
        });
        return masks && !object.isEmpty() ? QString::fromUtf8(toYaml(object, YamlUse::Editor))
                                          : manifestText(object, Secrets::Shown);
    };
    return {text(before), text(after)};
}

Result<QList<QJsonObject>> readManifests(const QString &text, const QJsonObject &original)
{
    Result<QList<QJsonObject>> objects = objectsInText(text, original);
    if (objects)
        std::ranges::transform(*objects, objects->begin(), withEncodedData);
    return objects;
}

Result<QList<QJsonObject>> readManifestsAsWritten(const QString &text)
{
    return objectsInText(text, {});
}

QJsonObject withEncodedData(QJsonObject object)
{
    if (!isSecret(object))
        return object;
    QJsonObject values = object.value(u"data").toObject();
    const QJsonObject texts = object.take(u"stringData").toObject();
    for (auto text = texts.begin(); text != texts.end(); ++text)
        values.insert(text.key(), QString::fromLatin1(text.value().toString().toUtf8().toBase64()));
    if (!values.isEmpty())
        object.insert(u"data", values);
    return object;
}

} // namespace Podhatch
