#include "core/base/tr.h"
#include "core/operations/changes.h"
#include "ui/commands/confirmdialog.h"
#include "ui/commands/desk.h"

namespace Podhatch {

namespace {

Changing::Work explainRestart(ConfirmDialog &dialog, const QList<ObjectRef> &)
{
    dialog.setConsequence(Tr::tr("The pods are replaced, at the pace that the rollout strategy sets."));
    return restartEach;
}

void restartWorkloadOf(Desk &desk, const Subject &pod)
{
    fetchWorkloadOf(pod.objects.first(), &desk)->then([&desk](const Result<ObjectRef> &workload) {
        if (workload)
            desk.run("object.restart", Subject::of({*workload}));
        else
            desk.warn(workload.error());
    });
}

} // namespace

Command restartCommand()
{
    return {
        .id = "object.restart",
        .scope = Scope::Objects,
        .text = Tr::tr("Restart…"),
        .icon = "refresh",
        .keys = "Ctrl+R",
        .appliesTo = isRestartable,
        .needs = Need::Selection,
        .changes = Changing{restartOf, Tr::tr("Restart %1?"), Tr::tr("Restart"), explainRestart},
    };
}

Command restartWorkloadCommand()
{
    return {
        .id = "pod.restartWorkload",
        .scope = Scope::Objects,
        .text = Tr::tr("Restart its workload…"),
        .icon = "refresh",
        .keys = "Ctrl+R",
        .appliesTo = Applies::toPods,
        .needs = Need::Single,
        .run = restartWorkloadOf,
    };
}

} // namespace Podhatch
