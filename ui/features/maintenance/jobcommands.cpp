#include "core/base/tr.h"
#include "core/maintenance/jobruns.h"
#include "ui/commands/command.h"
#include "ui/commands/commandids.h"
#include "ui/commands/confirmdialog.h"

namespace Podhatch {

namespace {

bool appliesToCronJobs(const ResourceKind &kind)
{
    return kind.is(u"cronjobs.batch");
}

Changing::Work explainRunNow(ConfirmDialog &dialog, const QList<ObjectRef> &)
{
    dialog.setConsequence(Tr::tr("A Job starts from the template, even if the CronJob is suspended or another of its "
                                 "Jobs is running. The schedule stays as it is."));
    return runEach;
}

Changing::Work explainRunAgain(ConfirmDialog &dialog, const QList<ObjectRef> &)
{
    dialog.setConsequence(Tr::tr("A copy starts under a new name. The old Job and its pods stay."));
    return runEach;
}

Changing::Work explainSuspension(ConfirmDialog &dialog, const QList<ObjectRef> &)
{
    dialog.setConsequence(Tr::tr("No new Jobs start until you resume the schedule. A Job that is running goes on."));
    return suspendEach;
}

Changing::Work explainUnsuspension(ConfirmDialog &dialog, const QList<ObjectRef> &)
{
    dialog.setConsequence(Tr::tr("Jobs start on schedule again. If a run was missed meanwhile, it may start at once."));
    return unsuspendEach;
}

} // namespace

Command runNowCommand()
{
    return {
        .id = CommandId::runNow,
        .scope = Scope::Objects,
        .text = Tr::tr("Run now…"),
        .icon = "run",
        .appliesTo = appliesToCronJobs,
        .needs = Need::Selection,
        .changes = Changing{runOf, Tr::tr("Run %1 now?"), Tr::tr("Run"), explainRunNow},
    };
}

Command suspendScheduleCommand()
{
    return {
        .id = "cronjob.suspend",
        .scope = Scope::Objects,
        .text = Tr::tr("Suspend the schedule…"),
        .icon = "pause",
        .appliesTo = appliesToCronJobs,
        .needs = Need::Selection,
        .changes = Changing{suspensionOf, Tr::tr("Suspend %1?"), Tr::tr("Suspend"), explainSuspension},
    };
}

Command resumeScheduleCommand()
{
    return {
        .id = "cronjob.resume",
        .scope = Scope::Objects,
        .text = Tr::tr("Resume the schedule…"),
        .icon = "kind-schedule",
        .appliesTo = appliesToCronJobs,
        .needs = Need::Selection,
        .changes = Changing{suspensionOf, Tr::tr("Resume %1?"), Tr::tr("Resume"), explainUnsuspension},
    };
}

Command runAgainCommand()
{
    return {
        .id = CommandId::runAgain,
        .scope = Scope::Objects,
        .text = Tr::tr("Run again…"),
        .icon = "run",
        .appliesTo = [](const ResourceKind &kind) { return kind.is(u"jobs.batch"); },
        .needs = Need::Selection,
        .changes = Changing{runOf, Tr::tr("Run %1 again?"), Tr::tr("Run"), explainRunAgain},
    };
}

} // namespace Podhatch
