#include "app/cli/commands/commands.h"
#include "app/cli/invocation/changing.h"
#include "core/base/tr.h"
#include "core/operations/changes.h"

namespace Podhatch {

namespace {

Result<int> runScale(Invocation &run)
{
    bool isNumber = false;
    const int replicas = run.arguments().value("replicas").toInt(&isNumber);
    if (!isNumber || replicas < 0)
        return usageError(Tr::tr("scale needs --replicas, with a whole number that is 0 or more."));
    const Result<QList<ObjectRef>> objects = objectsNamed(run, run.operands());
    if (!objects)
        return objects.error();
    for (const ObjectRef &object : *objects) {
        if (!object.kind.isScalable)
            return Error(Error::Kind::Invalid, Tr::tr("%1 has no number of replicas to set.").arg(object.text()));
    }
    return changeAndPrint(run, scalingOf(*objects), [replicas](const Permit &permit, QObject *owner) {
        return scaleEach(permit, replicas, owner);
    });
}

Subcommand scaleSubcommand()
{
    const CommandSyntax syntax{
        .name = "scale",
        .usages = {{"KIND/NAME [KIND/NAME...]",
                    Tr::tr("Set the number of a workload's pods."),
                    {Names::Kinds, Names::Objects}}},
        .flags = {{"--replicas COUNT", Tr::tr("The new number. This flag is required.")}, yesFlag()},
        .examples = {"scale deploy/web --replicas 3"},
    };
    return {runScale, syntax};
}

const Subcommand::Entry scaleEntry(scaleSubcommand);

} // namespace

} // namespace Podhatch
