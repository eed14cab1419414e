#include "app/cli/commands/commands.h"
#include "app/cli/commands/execrelay.h"
#include "app/cli/invocation/podoperand.h"
#include "app/cli/output/console.h"
#include "core/base/tr.h"

namespace Podhatch {

namespace {

Result<int> runExec(Invocation &run)
{
    const Arguments &arguments = run.arguments();
    if (run.operands().size() != 1 || arguments.afterDashes.isEmpty())
        return usageError(Tr::tr("exec takes a pod, then --, then the command."));
    const Result<ClusterPtr> cluster = run.connectAndLogIn();
    if (!cluster)
        return cluster.error();
    const Result<ContainerRef> target = containerToEnter(run, run.operands().first());
    if (!target)
        return target.error();
    const bool withInput = arguments.has("stdin");
    bool withTerminal = arguments.has("tty");
    if (withTerminal && withInput && !Console::inputIsTerminal()) {
        if (!arguments.has("quiet"))
            Console::note(Tr::tr("warning: -t is ignored, because standard input is not a terminal."));
        withTerminal = false;
    }

    ExecRequest request{*target, arguments.afterDashes, withInput, withTerminal, !withTerminal};
    bool hasStarted = false;

    // Asking about the pod costs a connection, and the server needs no help with one that has a single container.
    std::optional<Error> refusal;
    if (!withInput || withTerminal) {
        Result<int> status = relayExec(run, *cluster, request, hasStarted);
        if (status || (status.error().kind != Error::Kind::Rejected && status.error().kind != Error::Kind::Server))
            return status;
        refusal = status.error();
    }

    const ContainerRef wanted = request.container;
    const Result<ContainerRef> chosen = run.await(resolveContainer(*cluster, wanted, nullptr));
    if (!chosen)
        return chosen.error();
    if (refusal && (hasStarted || *chosen == wanted))
        return *refusal;
    request.container = *chosen;
    return relayExec(run, *cluster, request, hasStarted);
}

Subcommand execCommand()
{
    const QList<Flag> flags{
        containerFlag(),
        {"-i, --stdin", Tr::tr("Pass the input on.")},
        {"-t, --tty", Tr::tr("Give the command a terminal.")},
        {"-q, --quiet", Tr::tr("Print no notes about waiting or about the terminal.")},
        podRunningTimeoutFlag(),
    };
    const CommandSyntax syntax{
        .name = "exec",
        .usages = {{"POD -- COMMAND...",
                    Tr::tr("Run a command in a container, and exit with its status."),
                    {Names::Workloads}}},
        .flags = flags,
        .examples = {"exec web-0 -- uname -a", "exec -it deploy/web -- sh"},
    };
    return {runExec, syntax};
}

const Subcommand::Entry execEntry(execCommand);

} // namespace

} // namespace Podhatch
