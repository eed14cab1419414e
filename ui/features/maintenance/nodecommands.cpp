#include "core/base/tr.h"
#include "core/maintenance/cordon.h"
#include "ui/commands/commandids.h"
#include "ui/commands/confirmdialog.h"
#include "ui/features/maintenance/draintab.h"

namespace Podhatch {

namespace {

bool appliesToNodes(const ResourceKind &kind)
{
    return kind.is(u"nodes");
}

Changing::Work explainCordon(ConfirmDialog &dialog, const QList<ObjectRef> &)
{
    dialog.setConsequence(Tr::tr("No new pods are scheduled there. The pods that are there keep running."));
    return cordonEach;
}

Changing::Work explainUncordon(ConfirmDialog &dialog, const QList<ObjectRef> &)
{
    dialog.setConsequence(
        Tr::tr("New pods can be scheduled there again. Evicted pods do not move back by themselves."));
    return uncordonEach;
}

// Each cluster has its own marks and its own pace, so each gets a tab.
void openDrainTabs(Desk &desk, const Subject &subject)
{
    for (const ClusterPtr &cluster : clustersOf(subject.objects)) {
        QList<ObjectRef> nodes = subject.objects;
        nodes.removeIf([&cluster](const ObjectRef &node) { return node.cluster != cluster; });
        auto *tab = new DrainTab(desk, nodes);
        desk.openTabFor(Subject::of(nodes), tab, "drain");
    }
}

} // namespace

Command cordonCommand()
{
    return {
        .id = CommandId::cordon,
        .scope = Scope::Objects,
        .text = Tr::tr("Cordon…"),
        .icon = "cordon",
        .appliesTo = appliesToNodes,
        .needs = Need::Selection,
        .changes = Changing{cordoningOf, Tr::tr("Cordon %1?"), Tr::tr("Cordon"), explainCordon},
    };
}

Command uncordonCommand()
{
    return {
        .id = CommandId::uncordon,
        .scope = Scope::Objects,
        .text = Tr::tr("Uncordon…"),
        .icon = "passed",
        .appliesTo = appliesToNodes,
        .needs = Need::Selection,
        .changes = Changing{cordoningOf, Tr::tr("Uncordon %1?"), Tr::tr("Uncordon"), explainUncordon},
    };
}

Command drainCommand()
{
    return {
        .id = CommandId::drain,
        .scope = Scope::Objects,
        .text = Tr::tr("Drain…"),
        .icon = "drain",
        .appliesTo = appliesToNodes,
        .needs = Need::Selection,
        .run = openDrainTabs,
    };
}

} // namespace Podhatch
