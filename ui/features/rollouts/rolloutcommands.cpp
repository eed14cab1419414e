#include "core/base/tr.h"
#include "ui/commands/commandids.h"
#include "ui/commands/confirmdialog.h"
#include "ui/features/rollouts/rolloutbar.h"
#include "ui/features/rollouts/timelinetab.h"
#include "ui/features/rollouts/undopanel.h"

namespace Podhatch {

namespace {

// A workload has one timeline, so a second request brings that to the front.
void openTimeline(Desk &desk, const Subject &subject)
{
    const ObjectRef &workload = subject.objects.first();
    const QList<TimelineTab *> open = desk.parent()->findChildren<TimelineTab *>();
    const auto found =
        std::ranges::find_if(open, [&workload](const TimelineTab *tab) { return tab->isAbout(workload); });
    TimelineTab *tab = found == open.end() ? new TimelineTab(desk, workload) : *found;
    desk.openTabFor(tab->subject(), tab, "timeline");
    if (const qint64 revision = subject.dataKey.toLongLong(); revision > 0)
        tab->selectRevision(revision);
}

Changing::Work explainPause(ConfirmDialog &dialog, const QList<ObjectRef> &workloads)
{
    dialog.setConsequence(
        workloads.first().kind.is(u"deployments.apps")
            ? Tr::tr("The running pods stay as they are. A change to the template waits until you resume.")
            : Tr::tr("The update strategy becomes OnDelete until you resume, and an annotation keeps the present one. "
                     "The running pods stay as they are. A pod that is deleted returns with the newest template."));
    return pauseEach;
}

Changing::Work explainResume(ConfirmDialog &dialog, const QList<ObjectRef> &)
{
    dialog.setConsequence(
        Tr::tr("Pods with an older template are replaced, at the pace that the rollout strategy sets."));
    return resumeEach;
}

} // namespace

Command timelineCommand()
{
    return {
        .id = CommandId::timeline,
        .scope = Scope::Objects,
        .text = Tr::tr("Timeline"),
        .icon = "timeline",
        .keys = "Ctrl+H",
        .button = "timelineButton",
        .appliesTo = hasRollouts,
        .needs = Need::Single,
        .run = openTimeline,
    };
}

Command undoRolloutCommand()
{
    return {
        .id = CommandId::undoRollout,
        .scope = Scope::Objects,
        .text = Tr::tr("Roll back…"),
        .icon = "roll-back",
        .keys = "Ctrl+Z",
        .appliesTo = hasRollouts,
        .needs = Need::Selection,
        .changes = undoingTo(0),
    };
}

Command pauseRolloutCommand()
{
    return {
        .id = RolloutBar::pauseId,
        .scope = Scope::Objects,
        .text = Tr::tr("Pause rollout…"),
        .icon = "pause",
        .appliesTo = hasRollouts,
        .needs = Need::Selection,
        .changes = Changing{steeringOf, Tr::tr("Pause the rollout of %1?"), Tr::tr("Pause"), explainPause},
    };
}

Command resumeRolloutCommand()
{
    return {
        .id = CommandId::resumeRollout,
        .scope = Scope::Objects,
        .text = Tr::tr("Resume rollout…"),
        .icon = "run",
        .appliesTo = hasRollouts,
        .needs = Need::Selection,
        .changes = Changing{steeringOf, Tr::tr("Resume the rollout of %1?"), Tr::tr("Resume"), explainResume},
    };
}

} // namespace Podhatch
