#include "core/helm/ownedobjects.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/cluster/discovery.h"

#include <QMap>

namespace Podhatch {

namespace {

// An old release may name a version that the server has dropped since. The object is the same in any.
const ResourceKind *servedKindOf(const ResourceKinds &kinds, const HelmManifest::Object &object)
{
    const QString group = object.apiVersion.section(u'/', -2, -2);
    const auto preferred = std::ranges::find_if(kinds, [&](const ResourceKind &kind) {
        return kind.isPreferred && kind.kind == object.kind && kind.group == group;
    });
    return preferred == kinds.end() ? kinds.of(object.apiVersion, object.kind) : &*preferred;
}

} // namespace

OwnedObjects::OwnedObjects(ClusterPtr cluster, QString namespaceName, const QList<HelmManifest::Object> &objects)
    : m_cluster(std::move(cluster))
    , m_namespace(std::move(namespaceName))
{
    for (const HelmManifest::Object &object : objects)
        m_entries.append({object});
    discover();
}

void OwnedObjects::discover()
{
    discoverKinds(m_cluster, this)->then([this](const Result<ResourceKinds> &kinds) {
        if (kinds) {
            watch(*kinds);
        } else {
            for (Entry &entry : m_entries) {
                entry.presence = Presence::Unchecked;
                entry.whyUnchecked = kinds.error().message;
            }
            if (kinds.error().isTransient())
                QTimer::singleShot(m_backoff.next(), this, [this] { discover(); });
        }
        emit changed();
    });
}

void OwnedObjects::watch(const ResourceKinds &kinds)
{
    QMap<QString, QList<qsizetype>> groups;
    for (qsizetype index = 0; index < m_entries.size(); ++index) {
        Entry &entry = m_entries[index];
        const ResourceKind *kind = servedKindOf(kinds, entry.object);
        entry.presence = Presence::Unchecked;
        if (!kind) {
            entry.whyUnchecked =
                tr("The cluster does not serve the kind %1 now.").arg(printable(bounded(entry.object.kind, 100)));
            continue;
        }
        if (entry.object.name.isEmpty()) {
            entry.whyUnchecked = tr("The server makes up its name.");
            continue;
        }
        const QString place = entry.object.namespaceName.isEmpty() ? m_namespace : entry.object.namespaceName;
        entry.ref = ObjectRef{m_cluster, *kind, kind->isNamespaced ? place : QString(), entry.object.name};
        const QString group = kind->id() + u'/' + entry.ref->namespaceName;
        if (groups.size() >= maximumWatches && !groups.contains(group)) {
            entry.whyUnchecked = tr("Only %1 kinds and namespaces are watched at once.").arg(maximumWatches);
            continue;
        }
        entry.presence = Presence::Loading;
        groups[group].append(index);
    }
    for (const QList<qsizetype> &members : std::as_const(groups)) {
        const ObjectRef &first = *m_entries.at(members.first()).ref;
        // Helm's label would narrow this, but an object that has lost it is not missing.
        ResourceQuery query{first.kind, first.namespaceName};
        query.wantsHealth = true;
        auto *rows = new ResourceModel(this);
        rows->watch(m_cluster, members.size() == 1 ? query.withName(first.name) : query);
        connect(rows, &ResourceModel::changed, this, [this, rows, members] { read(*rows, members); });
    }
}

void OwnedObjects::read(const ResourceModel &rows, const QList<qsizetype> &members)
{
    QHash<QString, Health> found;
    for (int row = 0; row < rows.rowCount(); ++row)
        found.insert(rows.row(row).name, rows.health(row));
    const WatchState state = rows.state();
    for (const qsizetype index : members) {
        Entry &entry = m_entries[index];
        entry.health = found.value(entry.object.name, Health::Unknown);
        entry.whyUnchecked = state.error ? state.error->message : QString();
        if (state.error)
            entry.presence = Presence::Unchecked;
        else if (found.contains(entry.object.name))
            entry.presence = Presence::Present;
        else
            entry.presence = state.phase == WatchState::Phase::Live ? Presence::Missing : Presence::Loading;
    }
    emit changed();
}

} // namespace Podhatch
