#include "ui/commands/desk.h"
#include "ui/features/logs/logtab.h"

#include <QComboBox>
#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr auto savedLogId = "logs";

std::optional<ObjectRef> storedLogSource(const ClusterPtr &cluster, const QJsonValue &json)
{
    const ResourceKind kind{storedName(json[u"group"]), storedName(json[u"version"]), storedName(json[u"resource"]),
                            storedName(json[u"kind"])};
    const ObjectRef object{cluster, kind, storedName(json[u"namespace"]), storedName(json[u"name"])};
    if (kind.version.isEmpty() || object.namespaceName.isEmpty() || object.name.isEmpty()
        || !Applies::toPodsAndTheirOwners(kind))
        return {};
    return object;
}

QJsonArray toStoredLogSources(const QList<ObjectRef> &objects)
{
    QJsonArray stored;
    for (const ObjectRef &object : objects) {
        stored.append(QJsonObject{{u"group"_s, object.kind.group},
                                  {u"version"_s, object.kind.version},
                                  {u"resource"_s, object.kind.resource},
                                  {u"kind"_s, object.kind.kind},
                                  {u"namespace"_s, object.namespaceName},
                                  {u"name"_s, object.name}});
    }
    return stored;
}

} // namespace

TabKind LogTab::tabKind()
{
    return {.id = savedLogId, .icon = "logs", .waitsForKey = false, .rebuild = rebuild};
}

// Without the filter and the columns, which may hold anything. A release that knows of only one context reads
// "objects" as that of the first, so those of the other contexts are kept apart.
SavedTab LogTab::saved() const
{
    QJsonArray others;
    for (const ClusterPtr &cluster : clustersOf(m_objects))
        others.append(toStoredLogSources(objectsIn(cluster)));
    const QJsonValue objects = others.takeAt(0);
    return {QLatin1String(savedLogId),
            distinctObjects().name(),
            m_objects.first().namespaceName,
            contexts(),
            {{u"objects"_s, objects},
             {u"otherObjects"_s, others},
             {u"container"_s, m_containers->currentData().toString()},
             {u"range"_s, m_range->currentData().toInt()},
             {u"previous"_s, m_previous->isChecked()},
             {u"times"_s, m_times->isChecked()},
             {u"wrap"_s, m_actions->action("logs.wrap")->isChecked()},
             {u"raw"_s, m_actions->action("logs.raw")->isChecked()}}};
}

QWidget *LogTab::rebuild(Desk &desk, const QList<ClusterPtr> &clusters, const QJsonObject &state)
{
    QJsonArray lists = state[u"otherObjects"].toArray();
    lists.prepend(state[u"objects"]);
    QList<ObjectRef> objects;
    for (qsizetype index = 0; index < std::min(clusters.size(), lists.size()); ++index) {
        const QJsonArray stored = lists.at(index).toArray();
        if (stored.isEmpty() || stored.size() > LogFeed::maximumOpen)
            return nullptr;
        for (const QJsonValue each : stored) {
            const std::optional<ObjectRef> object = storedLogSource(clusters[index], each);
            if (!object)
                return nullptr;
            objects.append(*object);
        }
    }
    auto *tab = new LogTab(desk, objects, storedName(state[u"container"]), state[u"previous"].toBool());
    if (const int range = tab->m_range->findData(state[u"range"].toInt(-1)); range > 0) {
        tab->m_range->setCurrentIndex(range);
        tab->restart();
    }
    if (state[u"times"].toBool())
        tab->m_times->trigger();
    if (state[u"wrap"].toBool())
        tab->m_actions->action("logs.wrap")->trigger();
    if (state[u"raw"].toBool())
        tab->m_actions->action("logs.raw")->trigger();
    return tab;
}

} // namespace Podhatch
