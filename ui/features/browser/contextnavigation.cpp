#include "core/resources/events.h"
#include "core/resources/podsof.h"
#include "ui/commands/commandids.h"
#include "ui/features/browser/contextview.h"
#include "ui/features/browser/tablebar.h"

using namespace Qt::StringLiterals;

// How a ContextView goes from place to place, and back.
namespace Podhatch {

void ContextView::showPin(const Pin &pin)
{
    const ResourceKind *kind = pin.kindAmong(kinds());
    if (kind && (pin != this->pin() || m_place.scope || isOnPage()))
        go({*kind, m_place.namespaces, {}, {}, pin.filter});
}

void ContextView::showKind(const ResourceKind &kind, const QString &filter)
{
    if (kind != m_place.kind || m_place.scope || isOnPage() || m_bar->filter() != filter)
        go({kind, m_place.namespaces, {}, {}, filter});
}

void ContextView::showPage(const QString &id)
{
    if (id != m_place.page || !m_bar->filter().isEmpty())
        go({.kind = m_place.kind, .namespaces = m_place.namespaces, .page = id});
}

void ContextView::showNamespaces(const QStringList &names)
{
    if (names.size() > maximumNamespaces)
        m_desk.warn({Error::Kind::Invalid, tr("One table takes at most %1 namespaces.").arg(maximumNamespaces),
                     tr("Choose all namespaces, and filter.")});
    else if (names != m_place.namespaces)
        go({.kind = m_place.kind, .namespaces = names, .filter = m_bar->filter(), .page = m_place.page});
}

void ContextView::showObject(const ObjectRef &object)
{
    const bool isInView = m_place.namespaces.isEmpty() || object.namespaceName.isEmpty()
                       || m_place.namespaces.contains(object.namespaceName);
    // A page or a tool may not know what discovery says of the kind.
    const ResourceKind *known = object.kind.verbs.isEmpty() ? kinds().named(object.kind.id()) : nullptr;
    go({known ? *known : object.kind,
        isInView ? m_place.namespaces : QStringList{object.namespaceName},
        {},
        {},
        {},
        object});
    m_browser->setFocus();
}

void ContextView::showPodsOf(const ObjectRef &object)
{
    delete m_lookup;
    m_lookup = fetchPodsOf(object, this)->then([this, object](const Result<ResourceQuery> &query) {
        m_lookup.clear();
        if (query)
            go({.namespaces = m_place.namespaces,
                .scope = *query,
                .scopeTitle = object.text(),
                .scopeCluster = object.cluster});
        else
            m_desk.warn(query.error());
    });
}

void ContextView::showOwnerOf(const ObjectRef &object)
{
    delete m_lookup;
    m_lookup = fetchObject(object, this)->then([this, object](const Result<QJsonObject> &json) {
        m_lookup.clear();
        if (!json) {
            m_desk.warn(json.error());
            return;
        }
        const std::optional<Owner> owner = ownerOf(*json);
        if (!owner)
            m_desk.warn({Error::Kind::NotFound, tr("%1 has no owner.").arg(object.text())});
        else if (const ResourceKind *kind = kindsOf(object.cluster).of(owner->apiVersion, owner->kind))
            showObject({object.cluster, *kind, kind->isNamespaced ? object.namespaceName : QString(), owner->name});
        else
            m_desk.warn({Error::Kind::NotFound,
                         tr("The server does not list the kind of the owner of %1.").arg(object.text())});
    });
}

void ContextView::showObjectOfEvent(const ObjectRef &event)
{
    delete m_lookup;
    m_lookup = fetchObjectOfEvent(event, kindsOf(event.cluster), this)->then([this](const Result<ObjectRef> &object) {
        m_lookup.clear();
        if (object)
            showObject(*object);
        else
            m_desk.warn(object.error());
    });
}

void ContextView::activate()
{
    const QList<ObjectRef> objects = m_browser->selection();
    if (objects.isEmpty() || m_place.kind.isPods())
        m_desk.run(CommandId::shell, subject());
    else if (m_place.kind.is(u"persistentvolumeclaims"))
        m_desk.run(CommandId::files, subject());
    else if (hasPods(m_place.kind))
        showPodsOf(objects.first());
    else if (isEvents(m_place.kind))
        showObjectOfEvent(objects.first());
    else if (m_place.kind.is(u"namespaces"))
        go({ResourceKind::pods(), {objects.first().name}});
    else if (const ResourceKind *defined =
                 m_place.kind.kind == "CustomResourceDefinition"_L1 ? kinds().named(objects.first().name) : nullptr)
        showKind(*defined);
    else
        m_desk.run(CommandId::yaml, subject());
}

Place ContextView::here() const
{
    Place place = m_place;
    place.filter = m_bar->filter();
    if (const QList<int> rows = m_browser->table().selectedRows(); !rows.isEmpty())
        place.selected = m_browser->objectAt(rows.first());
    return place;
}

void ContextView::go(const Place &place)
{
    m_ahead = {place};
    step(m_ahead, m_behind);
}

void ContextView::step(QList<Place> &from, QList<Place> &to)
{
    if (from.isEmpty())
        return;
    to = to.mid(to.size() >= 50 ? 1 : 0) << here();
    delete m_lookup;
    enter(from.takeLast());
    m_place.store(m_workspace.settings(), m_cluster->id());
}

bool ContextView::stepBy(Qt::MouseButton button)
{
    if (button == Qt::BackButton)
        step(m_behind, m_ahead);
    else if (button == Qt::ForwardButton)
        step(m_ahead, m_behind);
    return button == Qt::BackButton || button == Qt::ForwardButton;
}

void ContextView::leaveOtherClusters()
{
    const auto isOther = [this](const ClusterPtr &cluster) {
        return cluster && cluster != m_cluster && !m_browser->companions().contains(cluster);
    };
    delete m_lookup;
    if (isOther(m_place.scopeCluster))
        go({ResourceKind::pods(), m_place.namespaces});
    for (QList<Place> *history : {&m_behind, &m_ahead})
        history->removeIf([&isOther](const Place &place) { return isOther(place.scopeCluster); });
    enableTableActions();
}

} // namespace Podhatch
