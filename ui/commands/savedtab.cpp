#include "ui/commands/savedtab.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

std::optional<SavedTab> SavedTab::fromJson(const QJsonValue &json)
{
    constexpr qsizetype mostContexts = 32;
    constexpr qsizetype mostBytes = qsizetype(64) << 10;
    const QJsonArray contexts = json[u"contexts"].toArray();
    if (contexts.isEmpty() || contexts.size() > mostContexts || !json[u"state"].isObject()
        || QJsonDocument(json.toObject()).toJson(QJsonDocument::Compact).size() > mostBytes)
        return {};
    SavedTab tab{json[u"kind"].toString(),       bounded(printable(json[u"name"].toString()), 400),
                 storedName(json[u"namespace"]), {},
                 json[u"state"].toObject(),      bounded(printable(json[u"briefName"].toString()), 400)};
    for (const QJsonValue context : contexts) {
        tab.contexts.append(
            {context[u"kubeconfig"].toString(), context[u"context"].toString(), context[u"server"].toString()});
        if (tab.contexts.last().name.isEmpty())
            return {};
    }
    return tab.name.isEmpty() ? std::nullopt : std::optional(tab);
}

QJsonObject SavedTab::toJson() const
{
    QJsonArray ids;
    for (const ContextId &id : contexts)
        ids.append(QJsonObject{{u"kubeconfig"_s, id.file}, {u"context"_s, id.name}, {u"server"_s, id.server}});
    return {{u"kind"_s, kind},    {u"name"_s, name},  {u"briefName"_s, briefName}, {u"namespace"_s, namespaceName},
            {u"contexts"_s, ids}, {u"state"_s, state}};
}

QString storedName(const QJsonValue &json)
{
    static const QRegularExpression form(uR"(\A[A-Za-z0-9][A-Za-z0-9.-]{0,252}\z)"_s);
    const QString name = json.toString();
    return form.match(name).hasMatch() ? name : QString();
}

std::optional<ContainerRef> storedContainer(const QJsonValue &json)
{
    const ContainerRef container{storedName(json[u"namespace"]), storedName(json[u"pod"]),
                                 storedName(json[u"container"])};
    if (container.namespaceName.isEmpty() || container.pod.isEmpty()
        || container.container != json[u"container"].toString())
        return {};
    return container;
}

QJsonObject toStored(const ContainerRef &container)
{
    return {
        {u"namespace"_s, container.namespaceName}, {u"pod"_s, container.pod}, {u"container"_s, container.container}};
}

} // namespace Podhatch
