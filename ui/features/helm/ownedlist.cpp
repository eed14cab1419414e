#include "ui/features/helm/ownedlist.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "ui/views/contextpage.h"

#include <QGuiApplication>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Presence = OwnedObjects::Presence;

std::pair<QString, Health> statusOfOwned(const OwnedObjects::Entry &entry, bool isExpected)
{
    if (entry.presence == Presence::Loading)
        return {OwnedList::tr("Checking…"), Health::Unknown};
    if (entry.presence == Presence::Unchecked)
        return {OwnedList::tr("Not checked"), Health::Unknown};
    // Most hooks are deleted when they have run, and some run only at the end.
    if (entry.presence == Presence::Missing && (!isExpected || entry.object.hook))
        return {OwnedList::tr("Absent"), Health::Done};
    if (entry.presence == Presence::Missing)
        return {OwnedList::tr("Missing"), Health::Bad};
    switch (entry.health) {
    case Health::Good:
        return {OwnedList::tr("Healthy"), Health::Good};
    case Health::Done:
        return {OwnedList::tr("Idle"), Health::Done};
    case Health::Waiting:
        return {OwnedList::tr("Not ready"), Health::Waiting};
    case Health::Bad:
        return {OwnedList::tr("Failing"), Health::Bad};
    case Health::Unknown:
        break;
    }
    return {OwnedList::tr("Present"), Health::Unknown};
}

QString noteOnOwned(const OwnedObjects::Entry &entry)
{
    QStringList notes;
    if (const std::optional<HelmRecord::Hook> &hook = entry.object.hook) {
        notes.append(OwnedList::tr("Hook: %1").arg(printable(bounded(hook->events.join(", "_L1), 200))));
        if (!hook->outcome.isEmpty())
            notes.append(printable(bounded(hook->outcome, 40)));
    }
    if (!entry.whyUnchecked.isEmpty())
        notes.append(entry.whyUnchecked);
    return notes.join(u" · "_s);
}

} // namespace

OwnedList::OwnedList(Desk &desk, ClusterPtr cluster, QString namespaceName, QWidget *parent)
    : RowList(desk, u"owned"_s, tr("Objects of the release"), parent)
    , m_desk(desk)
    , m_cluster(std::move(cluster))
    , m_namespace(std::move(namespaceName))
{
    table().setSelectionMode(QAbstractItemView::SingleSelection);
    table().columns().setMainColumn(u"Note"_s);
    sortBy(u"Kind"_s);
    m_refreshTimer.setSingleShot(true);
    m_refreshTimer.callOnTimeout(this, &OwnedList::showEntries);
    connect(&table(), &QAbstractItemView::clicked, this,
            [this](const QModelIndex &index) { open(table().rows().row(index.row()).uid); });
    connect(this, &RowList::activated, this, [this](const QString &id) {
        if (!QGuiApplication::mouseButtons()) // The first of two clicks has opened it.
            open(id);
    });
}

void OwnedList::setObjects(const QList<HelmManifest::Object> &objects, bool areExpected)
{
    m_objects = objects;
    m_areExpected = areExpected;
    const bool spansNamespaces = std::ranges::any_of(objects, [this](const HelmManifest::Object &object) {
        return !object.namespaceName.isEmpty() && object.namespaceName != m_namespace;
    });
    setColumns({{u"Name"_s}, {u"Kind"_s}, {u"Status"_s}, {u"Note"_s}}, spansNamespaces);
    if (isVisible())
        watch();
}

void OwnedList::showEvent(QShowEvent *)
{
    watch();
}

void OwnedList::hideEvent(QHideEvent *)
{
    m_refreshTimer.stop();
    m_owned.reset();
}

void OwnedList::watch()
{
    m_owned = std::make_unique<OwnedObjects>(m_cluster, m_namespace, m_objects);
    m_owned->setParent(this);
    connect(m_owned.get(), &OwnedObjects::changed, this, [this] {
        if (!m_refreshTimer.isActive())
            m_refreshTimer.start(30 + int(m_objects.size() / 5));
    });
    showEntries();
}

void OwnedList::showEntries()
{
    QList<TableRow> rows;
    for (const OwnedObjects::Entry &entry : m_owned->entries()) {
        const auto [status, health] = statusOfOwned(entry, m_areExpected);
        TableRow row;
        row.uid = QString::number(rows.size());
        row.name = printable(bounded(entry.object.name, 300));
        row.namespaceName = entry.ref ? entry.ref->namespaceName : entry.object.namespaceName;
        row.health = health;
        row.cells = {row.name, printable(bounded(entry.object.kind, 100)), status, noteOnOwned(entry)};
        rows.append(row);
    }
    setRows(rows, {"release", tr("This revision has no objects"), {}});
}

void OwnedList::open(const QString &id)
{
    const OwnedObjects::Entry entry = m_owned ? m_owned->entries().value(id.toInt()) : OwnedObjects::Entry();
    if (entry.ref && entry.presence != Presence::Missing)
        Navigator::of(m_desk).showObject(*entry.ref);
}

} // namespace Podhatch
