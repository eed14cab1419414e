#include "app/cli/commands/commands.h"
#include "app/cli/invocation/changing.h"
#include "app/cli/invocation/podoperand.h"
#include "app/cli/output/console.h"
#include "app/cli/shell/consoleshell.h"
#include "app/syntax/agentflag.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/exec/debugcontainer.h"
#include "core/lease/copylease.h"
#include "core/lease/nodelease.h"
#include "core/shell/shellstore.h"
#include "core/workspace/agentpolicy.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Result<std::optional<Lasting>> lastingOf(Invocation &run, const ContextId &context)
{
    const Arguments &arguments = run.arguments();
    const AgentPolicy policy = AgentPolicy::of(run.workspace(), context);
    const Result<std::chrono::milliseconds> keep = arguments.duration("keep", policy.keep);
    if (!keep)
        return keep.error();
    if (*keep < std::chrono::seconds(1) || *keep > AgentPolicy::longestKeep)
        return usageError(Tr::tr("--keep takes a time between 1s and 30d."));
    if (arguments.has("session") && !ShellRecord::isName(arguments.value("session")))
        return usageError(
            Tr::tr("The name of a session has up to 64 letters, digits, dots, dashes and underscores, and "
                   "starts with a letter or a digit."));
    std::optional<Lasting> lasting = policy.forNewShell();
    if (lasting) {
        lasting->name = arguments.value("session");
        lasting->keep = std::chrono::ceil<std::chrono::seconds>(*keep);
    } else if (arguments.has("session")) {
        return Error(Error::Kind::Rejected,
                     Tr::tr("--session needs the agent, which is not allowed in the context \"%1\".")
                         .arg(printable(context.name)),
                     policy.prohibition
                         ? policy.prohibition->message
                         : AgentPolicy::explanation()
                               + Tr::tr(" To allow it, add --agent on, or run: podhatch-cli agent allow"));
    }
    return lasting;
}

Result<ShellLaunch> leasedLaunch(Invocation &run, const QByteArray &operand, bool isNode)
{
    if (run.arguments().has("session"))
        return usageError(
            Tr::tr("A node's helper pod and a pod's copy end with this command, so they take no --session."));
    if (isNode && (run.arguments().has("copy") || run.arguments().has("container")))
        return usageError(Tr::tr("--copy and --container are for a pod."));
    const QString image = run.arguments().value("debug-image");
    const Result<Permit> permit = permitToChange(run);
    if (!permit)
        return permit.error();
    const ContainerRef named = run.containerNamed(operand);
    if (!isNode) {
        const Result<ObjectRef> object = objectNamed(run, operand, u"exec"_s);
        if (!object)
            return object.error();
        if (!object->kind.isPods())
            return usageError(Tr::tr("--copy takes a pod, and %1 is none.").arg(object->text()));
    }
    const LeaseOffer offer =
        isNode ? nodeLease(*permit, named.pod, run.namespaceName(), image) : copyLease(*permit, named, image);
    Console::note(offer.waiting);
    return ShellLaunch{.place = offer};
}

Result<ShellLaunch> launchOf(Invocation &run, const QByteArray &operand)
{
    const bool isNode =
        QByteArrayList{"node", "nodes", "no"}.contains(operand.left(std::max<qsizetype>(operand.indexOf('/'), 0)));
    if (isNode || run.arguments().has("copy"))
        return leasedLaunch(run, operand, isNode);
    const Result<ContainerRef> wanted = containerToEnter(run, operand);
    if (!wanted)
        return wanted.error();
    return ShellLaunch{.container = *wanted};
}

// What this computer remembers under that name. It is how a restart of the container can be told.
std::optional<ShellRecord> rememberedSession(Invocation &run, const ClusterPtr &cluster, ShellLaunch &launch)
{
    if (!launch.lasting || launch.lasting->name.isEmpty())
        return {};
    QList<ShellRecord> shells = ShellStore::detachedIn(launch.lasting->recordFolder).shells;
    shells.removeIf([&](const ShellRecord &shell) {
        return shell.name != launch.lasting->name || shell.context != cluster->id()
            || shell.container.namespaceName != launch.container.namespaceName
            || shell.container.pod != launch.container.pod;
    });
    if (!shells.isEmpty() && launch.container.container.isEmpty()) {
        if (const Result<ContainerRef> chosen = run.ask(resolveContainer(cluster, launch.container, nullptr)))
            launch.container = *chosen;
    }
    const auto found = std::ranges::find(shells, launch.container, &ShellRecord::container);
    return found == shells.end() ? std::nullopt : std::optional(*found);
}

Result<int> enterShell(Invocation &run, const ClusterPtr &cluster, ShellLaunch launch)
{
    if (const std::optional<ShellRecord> earlier = rememberedSession(run, cluster, launch)) {
        ShellLaunch resumed = launch;
        resumed.lasting->earlier = earlier;
        auto *shell = new ConsoleShell(cluster, resumed, nullptr);
        const auto hasStarted = shell->hasStarted();
        Result<int> status = run.await<int>(shell);
        if (status || *hasStarted || status.error().kind != Error::Kind::Changed)
            return status;
        Console::note(Tr::tr("warning: the session \"%1\" is gone. %2").arg(earlier->name, status.error().message));
    }
    return run.await<int>(new ConsoleShell(cluster, launch, nullptr));
}

Result<int> runShell(Invocation &run)
{
    if (run.operands().size() != 1 || !run.arguments().afterDashes.isEmpty())
        return usageError(Tr::tr("shell takes one pod, or node/NAME. To run a command, use exec."));
    if (const Result<std::optional<bool>> flag = agentWishIn(run.arguments()); !flag)
        return flag.error();
    const Result<ClusterPtr> cluster = run.connectAndLogIn();
    const Result<Done> allowed = cluster ? (*cluster)->allowChange() : cluster.error();
    const Result<std::optional<Lasting>> lasting = allowed ? lastingOf(run, (*cluster)->id()) : allowed.error();
    Result<ShellLaunch> launch = lasting ? launchOf(run, run.operands().first()) : lasting.error();
    if (!launch)
        return launch.error();
    launch->lasting = *lasting;

    Result<int> status = enterShell(run, *cluster, *launch);
    if (status || status.error().kind != Error::Kind::MissingTool || launch->place)
        return status;
    const QString image = run.arguments().value("debug-image");
    if (image.isEmpty())
        return withDebugAdvice(status.error());
    Console::note(Tr::tr("Adding a debug container for %1. It stays until the pod is deleted.").arg(launch->name()));
    const Result<Permit> permit = Guard::permit(*cluster, Risk::None);
    const Result<Done> added =
        permit ? run.await(addDebugContainer(*permit, launch->container, image, nullptr, DebugPurpose::Shell))
               : permit.error();
    return added ? enterShell(run, *cluster, *launch) : added.error();
}

Subcommand shellCommand()
{
    const QList<Flag> flags{
        containerFlag(),
        agentFlag(),
        {"--session NAME", Tr::tr("Attach to the lasting shell of this name, or start it. This needs the agent.")},
        {"--keep DURATION", Tr::tr("How long a lasting shell waits while it is detached; 12h by default.")},
        {"--copy", Tr::tr("Open the shell in a copy of the pod, in place of the container's command. This is for a "
                          "container that crashes.")},
        {"--debug-image IMAGE", Tr::tr("The image of a node's helper pod, of a copy, or of a debug container for a "
                                       "container that has no shell.")},
        podRunningTimeoutFlag(),
        yesFlag(),
    };
    const CommandSyntax syntax{
        .name = "shell",
        .usages = {{"POD|node/NAME",
                    Tr::tr("Open a shell in a container or on a node, and exit with its status."),
                    {Names::Workloads}}},
        .description = Tr::tr("With the agent, the shell goes on after a dropped link. To leave it running, type ~d at "
                              "the start of a line."),
        .flags = flags,
        .examples = {"shell web-0", "shell web-0 --agent on --session migration", "shell node/worker-3",
                     "shell api-7d9c --copy"},
    };
    return {runShell, syntax};
}

const Subcommand::Entry shellEntry(shellCommand);

} // namespace

} // namespace Podhatch
