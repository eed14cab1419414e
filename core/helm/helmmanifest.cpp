#include "core/helm/helmmanifest.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/config/yamlnode.h"

#include <QJsonArray>
#include <QMap>
#include <QStringTokenizer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString endingInNewline(const QString &text)
{
    return text.isEmpty() || text.endsWith(u'\n') ? text : QString(text + u'\n');
}

QString textOfHook(const HelmRecord::Hook &hook)
{
    return "---\n# Source: "_L1 + printable(hook.path) + u'\n' + endingInNewline(hook.manifest);
}

// By the number of each one's first line.
QMap<qsizetype, HelmManifest::Part> partsOfManifest(const QString &text)
{
    QMap<qsizetype, HelmManifest::Part> parts;
    HelmManifest::Part *part = &parts[1];
    qsizetype number = 0;
    for (const QStringView line : QStringView(text).chopped(text.isEmpty() ? 0 : 1).tokenize(u'\n')) {
        ++number;
        if (line.startsWith(u"---") && (line.size() == 3 || line[3].isSpace()))
            part = &parts[number];
        part->text.append(line).append(u'\n');
    }
    return parts;
}

void collectReleaseObjects(const QJsonValue &json, const std::optional<HelmRecord::Hook> &hook,
                           QList<HelmManifest::Object> &objects)
{
    const QString kind = json[u"kind"].toString();
    if (kind.endsWith("List"_L1) && json[u"items"].isArray()) {
        for (const QJsonValue item : json[u"items"].toArray())
            collectReleaseObjects(item, hook, objects);
    } else if (!kind.isEmpty()) {
        const QJsonValue metadata = json[u"metadata"];
        objects.append({json[u"apiVersion"].toString(), kind, metadata[u"namespace"].toVariant().toString(),
                        metadata[u"name"].toVariant().toString(), json.toObject(), hook});
    }
}

} // namespace

QString HelmManifest::Object::id() const
{
    return QStringList{kind, name, namespaceName, apiVersion.section(u'/', -2, -2)}.join(u'\n');
}

QString HelmManifest::Object::title() const
{
    const QString place = namespaceName.isEmpty() ? name : QString(namespaceName + u'/' + name);
    return printable(bounded(QString(kind + u' ' + place), 400));
}

QString HelmManifest::textOf(const HelmRecord &record)
{
    QString text = endingInNewline(record.manifest);
    for (const HelmRecord::Hook &hook : record.hooks)
        text += textOfHook(hook);
    return text;
}

Result<HelmManifest> HelmManifest::of(const HelmRecord &record)
{
    const QString text = textOf(record);
    const Error tooMany(Error::Kind::Damaged,
                        Tr::tr("The manifest holds more than the limit of %L1 objects.").arg(maximumObjects));
    if (text.size() > maximumSize)
        return Error(Error::Kind::Damaged,
                     Tr::tr("The manifest is larger than the limit of %1 MiB.").arg(maximumSize >> 20));
    if (text.count("\n---"_L1) > maximumObjects)
        return tooMany;
    const Result<QList<YamlNode>> documents = YamlNode::parseAll(text.toUtf8());
    if (!documents)
        return Error(Error::Kind::Damaged,
                     sentence(Tr::tr("The manifest cannot be read: %1").arg(documents.error().message)));

    QMap<qsizetype, std::optional<HelmRecord::Hook>> hooks{{1, std::nullopt}}; // By first line, as the parts are.
    qsizetype nextLine = 1 + endingInNewline(record.manifest).count(u'\n');
    for (const HelmRecord::Hook &hook : record.hooks) {
        hooks.insert(nextLine, hook);
        nextLine += textOfHook(hook).count(u'\n');
    }

    HelmManifest manifest;
    QMap<qsizetype, Part> parts = partsOfManifest(text);
    for (const YamlNode &document : *documents) {
        if (document.isNull())
            continue;
        const QJsonValue json = document.toJson();
        const qsizetype line = std::max(document.line(), 1);
        std::prev(parts.upperBound(line))->documents.append(json);
        collectReleaseObjects(json, *std::prev(hooks.upperBound(line)), manifest.objects);
    }
    if (manifest.objects.size() > maximumObjects)
        return tooMany;
    manifest.parts = parts.values();
    return manifest;
}

} // namespace Podhatch
