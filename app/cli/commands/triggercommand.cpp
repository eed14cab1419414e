#include "app/cli/commands/commands.h"
#include "app/cli/invocation/changing.h"
#include "core/base/tr.h"
#include "core/kinds/page/related.h"
#include "core/maintenance/jobruns.h"

namespace Podhatch {

namespace {

Result<int> runTrigger(Invocation &run)
{
    const Result<QList<ObjectRef>> cronJobs = objectsOfKind(run, wellKnownKind(u"CronJob"));
    return cronJobs ? changeAndPrint(run, runOf(*cronJobs), runEach) : cronJobs.error();
}

Subcommand triggerCommand()
{
    const CommandSyntax syntax{
        .name = "trigger",
        .usages = {{"CRONJOB [CRONJOB...]",
                    Tr::tr("Run a CronJob now, and print the new Job's name."),
                    {Names::Objects}}},
        .description = Tr::tr("CRONJOB is cronjob/NAME, or just the name. It runs even if it is suspended."),
        .flags = {yesFlag()},
        .examples = {"trigger cronjob/report"},
    };
    return {runTrigger, syntax};
}

const Subcommand::Entry triggerEntry(triggerCommand);

} // namespace

} // namespace Podhatch
