#include "app/cli/commands/commands.h"
#include "app/cli/commands/execrelay.h"
#include "app/cli/invocation/podoperand.h"
#include "app/cli/output/console.h"
#include "core/base/tr.h"

namespace Podhatch {

namespace {

// The container decided at its start whether it has an input and a terminal, and the request must agree.
Result<Done> fitToMainProcess(Invocation &run, const ClusterPtr &cluster, ExecRequest &request,
                              const std::function<void(const QString &)> &note)
{
    const Result<Pod> pod =
        run.ask(Pod::fetch(cluster, request.container.namespaceName, request.container.pod, nullptr));
    if (!pod) // A role may allow attaching without allowing to read pods.
        return pod.error().kind == Error::Kind::Forbidden ? Result(Done()) : pod.error();
    const Result<ContainerRef> chosen = pod->choose(request.container.container);
    if (!chosen)
        return chosen.error();
    const Pod::Container &container = *pod->find(chosen->container);
    if (request.withInput && !container.hasInput)
        note(Tr::tr("warning: -i is ignored, because %1 takes no input.").arg(chosen->text()));
    if (request.withTerminal && !container.hasTerminal)
        note(Tr::tr("warning: -t is ignored, because %1 has no terminal.").arg(chosen->text()));
    request.container = *chosen;
    request.withInput &= container.hasInput;
    request.withTerminal = container.hasTerminal && (request.withTerminal || Console::inputIsTerminal());
    return Done();
}

Result<int> runAttach(Invocation &run)
{
    const Arguments &arguments = run.arguments();
    if (run.operands().size() != 1 || !arguments.afterDashes.isEmpty())
        return usageError(Tr::tr("attach takes one pod."));
    const Result<ClusterPtr> cluster = run.connectAndLogIn();
    if (!cluster)
        return cluster.error();
    const Result<ContainerRef> target = containerToEnter(run, run.operands().first());
    if (!target)
        return target.error();
    const auto note = [&arguments](const QString &text) {
        if (!arguments.has("quiet"))
            Console::note(text);
    };

    ExecRequest request{.container = *target,
                        .withInput = arguments.has("stdin"),
                        .withTerminal = arguments.has("tty"),
                        .attaches = true};
    if (const Result<Done> fitted = fitToMainProcess(run, *cluster, request, note); !fitted)
        return fitted.error();
    if (request.withTerminal && request.withInput && !Console::inputIsTerminal())
        note(Tr::tr("warning: -t is ignored, because standard input is not a terminal."));
    request.withTerminal &= request.withInput && Console::inputIsTerminal();
    request.endsInput = !request.withTerminal;
    if (request.withTerminal)
        note(
            Tr::tr("If there is no prompt, press Enter. Ctrl-C goes to the main process, and can stop the container."));
    bool hasStarted = false;
    return relayExec(run, *cluster, request, hasStarted);
}

Subcommand attachCommand()
{
    const QList<Flag> flags{
        containerFlag(),
        {"-i, --stdin", Tr::tr("Pass the input on, if the container takes any.")},
        {"-t, --tty", Tr::tr("Use the container's terminal, if it has one.")},
        {"-q, --quiet", Tr::tr("Print only what the process writes.")},
        podRunningTimeoutFlag(),
    };
    const CommandSyntax syntax{
        .name = "attach",
        .usages = {{"POD", Tr::tr("Connect to a container's main process."), {Names::Workloads}}},
        .flags = flags,
        .examples = {"attach web-0", "attach -it deploy/console -c repl"},
    };
    return {runAttach, syntax};
}

const Subcommand::Entry attachEntry(attachCommand);

} // namespace

} // namespace Podhatch
