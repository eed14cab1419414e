#include "core/base/tr.h"
#include "core/maintenance/eviction.h"
#include "core/operations/changes.h"
#include "ui/commands/command.h"
#include "ui/commands/commandids.h"
#include "ui/commands/confirmdialog.h"

namespace Podhatch {

namespace {

Changing::Work explainEviction(ConfirmDialog &dialog, const QList<ObjectRef> &)
{
    dialog.markDestructive();
    dialog.setConsequence(Tr::tr("A pod is deleted only if its disruption budget allows that. One that belongs to a "
                                 "workload is replaced. Files in its containers are lost."));
    return evictEach;
}

Changing::Work explainForcedDeletion(ConfirmDialog &dialog, const QList<ObjectRef> &)
{
    dialog.markDestructive();
    dialog.setConsequence(
        Tr::tr("The cluster forgets the pod without waiting for it to stop. If its node is cut off, it "
               "may go on running beside its replacement, and both may write to the same data. "
               "Disruption budgets do not protect it."));
    return forceDeleteEach;
}

} // namespace

Command evictCommand()
{
    return {
        .id = "pod.evict",
        .scope = Scope::Objects,
        .text = Tr::tr("Evict…"),
        .icon = "evict",
        .appliesTo = Applies::toPods,
        .needs = Need::Selection,
        .changes = Changing{evictionOf, Tr::tr("Evict %1?"), Tr::tr("Evict"), explainEviction},
    };
}

Command forceDeleteCommand()
{
    return {
        .id = CommandId::forceDelete,
        .scope = Scope::Objects,
        .text = Tr::tr("Force delete…"),
        .icon = "delete",
        .appliesTo = Applies::toPods,
        .needs = Need::Selection,
        .changes = Changing{deletionOf, Tr::tr("Force delete %1?"), Tr::tr("Force delete"), explainForcedDeletion},
    };
}

} // namespace Podhatch
