#include "ui/features/browser/sidebar.h"

#include "core/base/text.h"
#include "ui/kit/widgets.h"

#include <QMenu>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

struct KindGroup
{
    QString title;
    QString ids;
};

QList<KindGroup> kindGroups()
{
    return {{Sidebar::tr("Workloads"),
             u"pods deployments.apps statefulsets.apps daemonsets.apps replicasets.apps jobs.batch cronjobs.batch"_s},
            {Sidebar::tr("Network"), u"services ingresses.networking.k8s.io networkpolicies.networking.k8s.io"_s},
            {Sidebar::tr("Configuration"), u"configmaps secrets persistentvolumeclaims"_s},
            {Sidebar::tr("Cluster"), u"nodes namespaces events"_s}};
}

bool isBuiltIn(const QString &group)
{
    return !group.contains(u'.')
        || (group.endsWith(".k8s.io"_L1) && !group.startsWith("gateway."_L1) && !group.startsWith("snapshot."_L1));
}

} // namespace

Sidebar::Sidebar(QWidget *parent)
    : QTreeWidget(parent)
    , m_contextSection(addSection(tr("Contexts"), true))
{
    setObjectName("sidebar");
    setAccessibleName(tr("Contexts and kinds"));
    setHeaderHidden(true);
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setIndentation(12);
    setTextElideMode(Qt::ElideMiddle);
    setExpandsOnDoubleClick(false);
    viewport()->setBackgroundRole(QPalette::Window);
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(this, &QTreeWidget::itemClicked, this, &Sidebar::choose);
    connect(this, &QTreeWidget::itemActivated, this, &Sidebar::choose);
    connect(this, &QWidget::customContextMenuRequested, this, [this](QPoint at) {
        const int index = m_contextSection->indexOfChild(itemAt(at));
        if (index < 0)
            return;
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(tr("Disconnect"), this, [this, id = m_contexts[index].id] { emit disconnectRequested(id); })
            ->setEnabled(!m_contexts[index].isCurrent);
        menu->popup(viewport()->mapToGlobal(at));
    });
}

QTreeWidgetItem *Sidebar::addSection(const QString &title, bool isOpen)
{
    auto *section = new QTreeWidgetItem(this, {title});
    QFont heading = font();
    heading.setBold(true);
    heading.setPointSizeF(heading.pointSizeF() * 0.92);
    section->setFont(0, heading);
    section->setFlags(Qt::ItemIsEnabled);
    section->setExpanded(isOpen);
    return section;
}

void Sidebar::choose(QTreeWidgetItem *item)
{
    if (const int index = m_contextSection->indexOfChild(item); index >= 0)
        emit contextChosen(ContextId(m_contexts[index].id));
    else if (m_kindOf.contains(item))
        emit kindChosen(m_kindOf.value(item));
    else
        item->setExpanded(!item->isExpanded());
}

void Sidebar::setContexts(const QList<Connected> &contexts)
{
    if (std::exchange(m_contexts, contexts) == contexts)
        return;
    while (m_contextSection->childCount() > contexts.size())
        delete m_contextSection->child(0);
    for (int index = 0; index < contexts.size(); ++index) {
        const Connected &context = contexts[index];
        QTreeWidgetItem *item = index < m_contextSection->childCount() ? m_contextSection->child(index)
                                                                       : new QTreeWidgetItem(m_contextSection);
        QFont weighted = font();
        weighted.setBold(context.isCurrent);
        QColor tint = context.colour;
        tint.setAlpha(60);
        item->setFlags(Qt::ItemIsEnabled);
        item->setText(0, printable(context.id.name));
        item->setToolTip(0, plainToolTip(printable(context.id.name) + u'\n' + context.id.server));
        item->setIcon(0, icon("dot", context.health));
        item->setFont(0, weighted);
        item->setBackground(0, context.colour.isValid() ? QBrush(tint) : QBrush());
    }
    m_contextSection->setHidden(contexts.size() < 2); // The toolbar names a single one.
}

void Sidebar::setKinds(const ResourceKinds &kinds, const ResourceKind &current)
{
    if (std::exchange(m_kinds, kinds) != kinds) {
        m_kindOf.clear();
        while (topLevelItemCount() > 1)
            delete topLevelItem(1);
        QMap<QString, ResourceKind> left;
        for (const ResourceKind &kind : kinds) {
            if (kind.isPreferred && kind.allows(u"list"))
                left.insert(kind.id(), kind);
        }
        const auto add = [this](QTreeWidgetItem *parent, const ResourceKind &kind) {
            auto *item = new QTreeWidgetItem(parent, {kind.title()});
            item->setToolTip(0, plainToolTip(printable(kind.id())));
            m_kindOf.insert(item, kind);
        };
        for (const KindGroup &group : kindGroups()) {
            QTreeWidgetItem *section = addSection(group.title, true);
            for (const QString &id : group.ids.split(u' ')) {
                if (left.contains(id))
                    add(section, left.take(id));
            }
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
        for (int index = 1; index < topLevelItemCount(); ++index)
            topLevelItem(index)->setHidden(topLevelItem(index)->childCount() == 0);
    }
    if (QTreeWidgetItem *item = m_kindOf.key(current); !item || !item->isSelected())
        setCurrentItem(item);
}

} // namespace Podhatch
