#include "app/cli/commands/commands.h"
#include "app/cli/output/console.h"
#include "core/base/tr.h"
#include "core/doctor/doctor.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Result<int> runDoctor(Invocation &run)
{
    const Result<QString> format = run.outputFormat();
    if (!format)
        return format.error();
    if (run.operands().size() > 1)
        return usageError(Tr::tr("doctor takes at most one pod."));
    const Result<ClusterPtr> cluster = run.connect();
    if (!cluster)
        return cluster.error();

    const Doctor doctor(*cluster, run.containerNamed(run.operands().value(0)));
    const Report &report = doctor.report();
    run.waitUntil([&report] { return report.finished; });
    Console::print(format->isEmpty() ? report.toText().toUtf8() : QJsonDocument(report.toJson()).toJson());
    if (const Finding *failure = report.firstFailure())
        return Error(Error::Kind::Rejected, Tr::tr("The first hop that failed: %1.").arg(report.title(*failure)),
                     failure->quotation);
    return 0;
}

Subcommand doctorCommand()
{
    const CommandSyntax syntax{
        .name = "doctor",
        .usages = {{"[POD]", Tr::tr("Check each hop to the cluster, and say which one fails."), {Names::Pods}}},
        .description = Tr::tr("Given a pod, the doctor also runs true in it. It exits with 1 if a hop fails."),
        .flags = {containerFlag(), jsonOutputFlag()},
        .examples = {"doctor -v --context staging"},
    };
    return {runDoctor, syntax};
}

const Subcommand::Entry doctorEntry(doctorCommand);

} // namespace

} // namespace Podhatch
