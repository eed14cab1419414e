#include "ui/features/browser/sidebar.h"

#include "core/base/text.h"
#include "ui/features/browser/sidebarlook.h"
#include "ui/kit/navigationlook.h"
#include "ui/kit/widgets.h"

#include <QContextMenuEvent>
#include <QMenu>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

struct KindGroup
{
    PageKind::Section section;
    QString title;
    QString ids;
};

QList<KindGroup> kindGroups()
{
    using Section = PageKind::Section;
    return {{Section::Workloads, Sidebar::tr("Workloads"),
             u"pods deployments.apps statefulsets.apps daemonsets.apps replicasets.apps jobs.batch cronjobs.batch"_s},
            {Section::Network, Sidebar::tr("Network"),
             u"services ingresses.networking.k8s.io networkpolicies.networking.k8s.io"_s},
            {Section::Configuration, Sidebar::tr("Configuration"), u"configmaps secrets persistentvolumeclaims"_s},
            {Section::Cluster, Sidebar::tr("Cluster"), u"nodes namespaces events"_s}};
}

bool isBuiltIn(const QString &group)
{
    return !group.contains(u'.')
        || (group.endsWith(".k8s.io"_L1) && !group.startsWith("gateway."_L1) && !group.startsWith("snapshot."_L1));
}

} // namespace

Sidebar::Sidebar(QList<PageKind> pages, QWidget *parent)
    : QTreeWidget(parent)
    , m_pages(std::move(pages))
{
    addPages(PageKind::Section::Top, invisibleRootItem());
    m_pinSection = addSection(tr("Pinned"), true);
    setObjectName("sidebar");
    setAccessibleName(tr("Kinds"));
    styleAsNavigation(*this);
    setItemDelegate(new SidebarLook(this));
    setHeaderHidden(true);
    setIndentation(0);
    setExpandsOnDoubleClick(false);
    m_pinSection->setHidden(true);
    connect(this, &QTreeWidget::itemClicked, this, &Sidebar::choose);
    connect(this, &QTreeWidget::itemActivated, this, &Sidebar::choose);
}

// Without the style's own ground, which would run from edge to edge.
void Sidebar::drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    QStyleOptionViewItem row = option;
    row.rect = visualRect(index);
    row.state.setFlag(QStyle::State_Selected, selectionModel()->isSelected(index));
    row.state.setFlag(QStyle::State_Open, isExpanded(index));
    row.state.setFlag(QStyle::State_HasFocus, hasFocus() && index == currentIndex());
    row.state.setFlag(QStyle::State_MouseOver,
                      viewport()->underMouse() && row.rect.contains(viewport()->mapFromGlobal(QCursor::pos())));
    itemDelegate()->paint(painter, row, index);
}

QTreeWidgetItem *Sidebar::addSection(const QString &title, bool isOpen)
{
    auto *section = new QTreeWidgetItem(this, {title});
    section->setFlags(Qt::ItemIsEnabled);
    section->setExpanded(isOpen);
    return section;
}

void Sidebar::addPages(PageKind::Section section, QTreeWidgetItem *parent)
{
    for (const PageKind &page : m_pages) {
        if (page.section != section)
            continue;
        auto *item = new QTreeWidgetItem(parent, {page.title});
        item->setData(0, SidebarLook::iconNameRole, QByteArray(page.icon));
        m_itemOfPage.insert(page.id, item);
    }
}

void Sidebar::setCurrentPage(const QString &id)
{
    if (QTreeWidgetItem *item = m_itemOfPage.value(id); !item || !item->isSelected())
        setCurrentItem(item);
}

void Sidebar::setBadges(const QHash<QString, PageBadge> &badges)
{
    for (auto each = m_itemOfPage.cbegin(); each != m_itemOfPage.cend(); ++each) {
        const PageBadge badge = badges.value(each.key());
        each.value()->setData(0, SidebarLook::badgeRole, badge.count > 0 ? u"%L1"_s.arg(badge.count) : QString());
        each.value()->setData(0, SidebarLook::badgeToneRole, int(badge.tone));
        each.value()->setData(0, Qt::AccessibleDescriptionRole, badge.meaning);
    }
}

void Sidebar::choose(QTreeWidgetItem *item)
{
    if (const int index = m_pinSection->indexOfChild(item); index >= 0)
        emit pinChosen(Pin(m_pins[index]));
    else if (m_kindOf.contains(item))
        emit kindChosen(m_kindOf.value(item));
    else if (const QString page = m_itemOfPage.key(item); !page.isEmpty())
        emit pageChosen(page);
    else
        item->setExpanded(!item->isExpanded());
}

void Sidebar::contextMenuEvent(QContextMenuEvent *event)
{
    QTreeWidgetItem *item = event->reason() == QContextMenuEvent::Mouse ? itemAt(event->pos()) : currentItem();
    const int index = m_pinSection->indexOfChild(item);
    if (index < 0)
        return;
    auto *menu = new QMenu(this);
    menu->setObjectName("pinMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Unpin"), this, [this, pin = m_pins[index]] { emit unpinRequested(pin); });
    menu->popup(event->globalPos());
}

void Sidebar::setPins(const QList<Pin> &pins)
{
    if (std::exchange(m_pins, pins) == pins)
        return;
    qDeleteAll(m_pinSection->takeChildren());
    for (const Pin &pin : pins) {
        const QString title = pin.title(*pin.kindAmong(m_kinds));
        auto *item = new QTreeWidgetItem(m_pinSection, {title});
        item->setToolTip(0, plainToolTip(title));
        item->setData(0, SidebarLook::iconNameRole, pin.filter.isEmpty() ? iconNameOfKind(pin.kindId) : "filter"_ba);
    }
    m_pinSection->setHidden(pins.isEmpty());
}

// A kind that is pinned has two entries, and the one that was chosen stays marked.
void Sidebar::setCurrent(const ResourceKind &kind, const std::optional<Pin> &pin)
{
    QTreeWidgetItem *pinned = pin ? m_pinSection->child(int(m_pins.indexOf(*pin))) : nullptr;
    QTreeWidgetItem *item = m_kindOf.key(kind);
    if (pinned && (pinned->isSelected() || !pin->filter.isEmpty()))
        item = pinned;
    if (!item || !item->isSelected())
        setCurrentItem(item);
}

void Sidebar::setKinds(const ResourceKinds &kinds)
{
    if (std::exchange(m_kinds, kinds) != kinds) {
        m_kindOf.clear();
        const int fixed = indexOfTopLevelItem(m_pinSection) + 1;
        while (topLevelItemCount() > fixed)
            delete topLevelItem(fixed);
        QMap<QString, ResourceKind> left;
        for (const ResourceKind &kind : kinds) {
            if (kind.isPreferred && kind.allows(u"list"))
                left.insert(kind.id(), kind);
        }
        const auto add = [this](QTreeWidgetItem *parent, const ResourceKind &kind) {
            auto *item = new QTreeWidgetItem(parent, {shortTitleOf(kind)});
            item->setToolTip(0, plainToolTip(printable(kind.id())));
            item->setData(0, SidebarLook::iconNameRole, iconNameOfKind(kind.id()));
            m_kindOf.insert(item, kind);
        };
        for (const KindGroup &group : kindGroups()) {
            QTreeWidgetItem *section = addSection(group.title, true);
            for (const QString &id : group.ids.split(u' ')) {
                if (left.contains(id))
                    add(section, left.take(id));
            }
            addPages(group.section, section);
        }
        QTreeWidgetItem *custom = addSection(tr("Custom resources"), true);
        QTreeWidgetItem *rest = addSection(tr("Other kinds"), false);
        QHash<QString, QTreeWidgetItem *> folders;
        for (const ResourceKind &kind : std::as_const(left)) {
            if (!isBuiltIn(kind.group) && !folders.contains(kind.group))
                folders.insert(kind.group, new QTreeWidgetItem(custom, {printable(kind.group)}));
            add(folders.value(kind.group, rest), kind);
        }
        for (QTreeWidgetItem *folder : std::as_const(folders))
            folder->setFlags(Qt::ItemIsEnabled);
        custom->sortChildren(0, Qt::AscendingOrder);
        for (int index = fixed; index < topLevelItemCount(); ++index)
            topLevelItem(index)->setHidden(topLevelItem(index)->childCount() == 0);
    }
}

} // namespace Podhatch
