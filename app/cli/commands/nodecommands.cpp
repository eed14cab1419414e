#include "app/cli/commands/commands.h"
#include "app/cli/invocation/changing.h"
#include "app/cli/output/console.h"
#include "core/base/tr.h"
#include "core/kinds/page/related.h"
#include "core/maintenance/cordon.h"
#include "core/maintenance/drain.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

template<auto Work>
Result<int> runCordoning(Invocation &run)
{
    const Result<QList<ObjectRef>> nodes = objectsOfKind(run, wellKnownKind(u"Node"));
    return nodes ? changeAndPrint(run, cordoningOf(*nodes), Work) : nodes.error();
}

Result<Drain::Options> drainOptionsOf(const Invocation &run)
{
    const Arguments &arguments = run.arguments();
    const Result<std::optional<int>> grace = gracePeriodOf(run);
    const Result<std::chrono::milliseconds> timeout = grace ? arguments.duration("timeout") : grace.error();
    if (!timeout)
        return timeout.error();
    return Drain::Options{.evictsUnmanaged = arguments.has("force"),
                          .deletesLocalData = arguments.has("delete-emptydir-data"),
                          .graceSeconds = *grace,
                          .timeout = *timeout};
}

QString flagsWantedFor(const DrainPod &pod, const Drain::Options &options)
{
    QStringList flags;
    if (pod.isUnmanaged && !options.evictsUnmanaged)
        flags.append(u"--force"_s);
    if (pod.hasLocalData && !options.deletesLocalData)
        flags.append(u"--delete-emptydir-data"_s);
    return Tr::tr("pod %1 needs %2. %3").arg(pod.place(), flags.join(u' '), pod.reason);
}

// Says what is special in the plans, and fails if they cannot be carried out.
Result<Done> reviewDrain(const QList<DrainPlan> &plans, const Drain::Options &options)
{
    bool lacksConsent = false;
    for (const DrainPlan &plan : plans) {
        if (plan.refusal)
            return *plan.refusal;
        for (const QString &gap : plan.unchecked)
            Console::note(Tr::tr("warning: %1").arg(gap));
        for (const DrainPod &pod : plan.pods) {
            const bool isAllowed = options.allows(pod);
            lacksConsent |= !isAllowed;
            if (!isAllowed)
                Console::note(flagsWantedFor(pod, options));
            else if (pod.step == DrainPod::Step::Skipped)
                Console::note(Tr::tr("skipping pod %1. %2").arg(pod.place(), pod.reason));
            else if (pod.isUnmanaged || pod.hasLocalData)
                Console::note(Tr::tr("warning: pod %1: %2").arg(pod.place(), pod.reason));
            if (!pod.budgetWarning.isEmpty())
                Console::note(Tr::tr("warning: pod %1: %2").arg(pod.place(), pod.budgetWarning));
        }
    }
    if (lacksConsent)
        return Error(Error::Kind::Invalid,
                     Tr::tr("Nothing was changed. To evict those pods, add the flags they need."));
    return Done();
}

void printDryDrain(const QList<DrainPlan> &plans)
{
    const auto print = [](const QString &line) { Console::print(line.toUtf8() + " (dry run)\n"); };
    for (const DrainPlan &plan : plans)
        print(kubectlName(plan.node) + (plan.isCordoned ? " already cordoned"_L1 : " cordoned"_L1));
    for (const DrainPlan &plan : plans) {
        for (const DrainPod &pod : plan.pods) {
            if (pod.step != DrainPod::Step::Skipped)
                print("evicting pod "_L1 + pod.place());
        }
        print(kubectlName(plan.node) + " drained"_L1);
    }
}

void printDrainStep(const DrainPod &pod, const Drain::Options &options)
{
    using enum DrainPod::Step;
    if (pod.step == Evicting)
        Console::print(u"evicting pod %1\n"_s.arg(pod.place()).toUtf8());
    else if (pod.step == Gone)
        Console::print(u"%1 evicted\n"_s.arg(kubectlName(pod.object)).toUtf8());
    else if (pod.step == Unconsented)
        Console::note(flagsWantedFor(pod, options));
    else if (pod.step == Failed)
        Console::note(Tr::tr("cannot evict pod %1. %2").arg(pod.place(), pod.reason));
    else if ((pod.step == Held || pod.step == Terminating) && !pod.reason.isEmpty())
        Console::note(Tr::tr("waiting for pod %1. %2").arg(pod.place(), pod.reason));
}

int followDrain(Invocation &run, Drain &drain, const Drain::Options &options)
{
    const auto printOne = [](const ChangeResult &result) { std::ignore = printResults(ChangeResults{result}); };
    QObject::connect(&drain, &Drain::cordoned, &drain, printOne);
    QObject::connect(&drain, &Drain::nodeEnded, &drain, printOne);
    QObject::connect(&drain, &Drain::podMoved, &drain, [&](const DrainPod &pod) { printDrainStep(pod, options); });
    QObject::connect(&drain, &Drain::changed, &drain, [&drain, wasCut = false]() mutable {
        if (!std::exchange(wasCut, drain.trouble().has_value()) && drain.trouble())
            Console::note(Tr::tr("%1 Trying again.").arg(drain.trouble()->message));
    });
    run.onInterrupt(&drain, [&drain] { drain.cancel(); });
    run.workspace().settings().followFile(); // Another program may mark the context read-only.
    run.waitUntil([&drain] { return drain.isFinished(); });

    for (qsizetype index = 0; index < drain.nodes().size(); ++index) {
        if (const DrainPlan &plan = drain.nodes()[index]; plan.isCordoned && !drain.results()[index].effect)
            Console::note(Tr::tr("%1 stays cordoned. To let pods onto it again, use the command uncordon.")
                              .arg(plan.node.text()));
    }
    return allDone(drain.results()) ? 0 : 1;
}

Result<int> runDrain(Invocation &run)
{
    const Result<bool> isDry = isDryRun(run, u"client"_s);
    const Result<Drain::Options> options = isDry ? drainOptionsOf(run) : isDry.error();
    const Result<QList<ObjectRef>> nodes = options ? objectsOfKind(run, wellKnownKind(u"Node")) : options.error();
    const Result<QList<DrainPlan>> plans = nodes ? run.ask(planDrain(*nodes, nullptr)) : nodes.error();
    if (const Result<Done> reviewed = plans ? reviewDrain(*plans, *options) : plans.error(); !reviewed)
        return reviewed.error();
    if (*isDry) {
        printDryDrain(*plans);
        return 0;
    }
    const Result<Permit> permit = permitToChange(run, cordoningOf(*nodes));
    if (!permit)
        return permit.error();
    Drain drain(*permit, *plans, *options);
    return followDrain(run, drain, *options);
}

Subcommand cordonSubcommand()
{
    return {runCordoning<cordonEach>,
            {.name = "cordon",
             .usages = {{"NODE [NODE...]", Tr::tr("Keep new pods off a node."), {Names::Nodes}}},
             .flags = {yesFlag()}}};
}

Subcommand uncordonSubcommand()
{
    return {runCordoning<uncordonEach>,
            {.name = "uncordon",
             .usages = {{"NODE [NODE...]", Tr::tr("Let new pods onto a node again."), {Names::Nodes}}},
             .flags = {yesFlag()}}};
}

Subcommand drainSubcommand()
{
    const CommandSyntax syntax{
        .name = "drain",
        .usages = {{"NODE [NODE...]", Tr::tr("Cordon a node, and evict its pods."), {Names::Nodes}}},
        .description =
            Tr::tr("Static pods and those of DaemonSets stay. If a pod needs a flag that is missing, nothing "
                   "is changed. Ctrl-C cancels the drain, and the node stays cordoned."),
        .flags = {{"--force", Tr::tr("Also evict pods that no controller will replace.")},
                  {"--delete-emptydir-data", Tr::tr("Also evict pods with emptyDir volumes, whose data is lost.")},
                  {"--ignore-daemonsets", Tr::tr("Accepted for scripts written for kubectl. Their pods always stay.")},
                  gracePeriodFlag(),
                  {"--timeout DURATION", Tr::tr("Give up on a node after this time. By default, wait for ever.")},
                  {"--dry-run[=client]", Tr::tr("Print the plan, and change nothing.")},
                  yesFlag()},
        .examples = {"drain worker-3 --dry-run", "drain worker-3 --delete-emptydir-data --timeout 10m"},
    };
    return {runDrain, syntax};
}

const Subcommand::Entry cordonEntry(cordonSubcommand);
const Subcommand::Entry uncordonEntry(uncordonSubcommand);
const Subcommand::Entry drainEntry(drainSubcommand);

} // namespace

} // namespace Podhatch
