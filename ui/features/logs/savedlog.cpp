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

} // namespace

TabKind LogTab::tabKind()
{
    return {.id = savedLogId, .icon = "logs", .waitsForKey = false, .rebuild = rebuild};
}

// Without the filter, which may hold anything.
SavedTab LogTab::saved() const
{
    QJsonArray objects;
    for (const ObjectRef &object : m_objects) {
        objects.append(QJsonObject{{u"group"_s, object.kind.group},
                                   {u"version"_s, object.kind.version},
                                   {u"resource"_s, object.kind.resource},
                                   {u"kind"_s, object.kind.kind},
                                   {u"namespace"_s, object.namespaceName},
                                   {u"name"_s, object.name}});
    }
    return {QLatin1String(savedLogId),
            Subject::of(m_objects).name(),
            m_objects.first().namespaceName,
            {m_cluster->id()},
            {{u"objects"_s, objects},
             {u"container"_s, m_containers->currentData().toString()},
             {u"range"_s, m_range->currentData().toInt()},
             {u"previous"_s, m_previous->isChecked()},
             {u"times"_s, m_times->isChecked()},
             {u"wrap"_s, m_actions->action("logs.wrap")->isChecked()}}};
}

QWidget *LogTab::rebuild(Desk &desk, const QList<ClusterPtr> &clusters, const QJsonObject &state)
{
    const QJsonArray stored = state[u"objects"].toArray();
    if (stored.isEmpty() || stored.size() > LogFeed::maximumOpen)
        return nullptr;
    QList<ObjectRef> objects;
    for (const QJsonValue each : stored) {
        const std::optional<ObjectRef> object = storedLogSource(clusters.first(), each);
        if (!object)
            return nullptr;
        objects.append(*object);
    }
    auto *tab = new LogTab(desk, objects, storedName(state[u"container"]), state[u"previous"].toBool());
    titleTabFor(*tab, Subject::of(objects));
    if (const int range = tab->m_range->findData(state[u"range"].toInt(-1)); range > 0) {
        tab->m_range->setCurrentIndex(range);
        tab->restart();
    }
    if (state[u"times"].toBool())
        tab->m_times->trigger();
    if (state[u"wrap"].toBool())
        tab->m_actions->action("logs.wrap")->trigger();
    return tab;
}

} // namespace Podhatch
