#include "app/cli/commands/commands.h"
#include "app/cli/invocation/changing.h"
#include "app/cli/output/console.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/operations/changes.h"

#include <QDeadlineTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Returns whether all went well. The lines on stdout are kubectl's.
bool printDeletions(const ChangeResults &results, bool ignoresMissing)
{
    bool isWell = true;
    for (const auto &[object, effect] : results) {
        if (!effect || (!effect->isChanged && !ignoresMissing)) {
            Console::note(effect
                              ? Tr::tr("%1 \"%2\" not found.").arg(printable(object.kind.id()), printable(object.name))
                              : u"%1: %2"_s.arg(kubectlName(object), effect.error().text()));
            isWell = false;
        } else if (effect->isChanged) {
            const QString from =
                object.namespaceName.isEmpty() ? QString() : u" from %1 namespace"_s.arg(object.namespaceName);
            const QString line =
                u"%1 \"%2\" %3%4"_s.arg(object.kind.groupKind().toLower(), object.name, effect->word, from);
            Console::print(printable(line).toUtf8() + '\n');
            if (!effect->caveat.isEmpty())
                Console::note(Tr::tr("warning: %1").arg(effect->caveat));
        }
    }
    return isWell;
}

Result<Done> awaitDeletions(const Invocation &run, const ChangeResults &results, std::chrono::milliseconds timeout)
{
    const QDeadlineTimer deadline(timeout);
    for (const ChangeResult &result : results) {
        if (!result.effect || !result.effect->isChanged)
            continue;
        Job<Done> *wait = awaitDeletion(result.object, nullptr);
        const Error late(Error::Kind::Stalled,
                         Tr::tr("The time ran out, and %1 is still there.").arg(placeOf(result.object)));
        if (timeout.count() > 0)
            QTimer::singleShot(int(std::min<qint64>(deadline.remainingTime(), std::numeric_limits<int>::max())), wait,
                               [wait, late] { wait->finish(late); });
        const Result<Done> gone = run.await(wait);
        if (!gone && gone.error().kind != Error::Kind::Forbidden)
            return gone;
        if (!gone) // A role may delete what it may not read.
            Console::note(
                Tr::tr("warning: cannot check that %1 is gone. %2").arg(result.object.text(), gone.error().message));
    }
    return Done();
}

Result<int> runDelete(Invocation &run)
{
    const Arguments &arguments = run.arguments();
    Result<std::optional<int>> grace = gracePeriodOf(run);
    const Result<std::chrono::milliseconds> timeout = grace ? arguments.duration("timeout") : grace.error();
    if (!timeout)
        return timeout.error();
    const bool isForced = arguments.has("force");
    if (isForced && grace->value_or(0) > 0)
        return usageError(Tr::tr("--force cannot be combined with a --grace-period above 0."));
    if (*grace == 0) // As in kubectl, only --force removes a pod without its node's word.
        *grace = 1;

    const Result<QList<ObjectRef>> objects = objectsNamed(run, run.operands());
    const Result<Permit> permit = objects ? permitToChange(run, deletionOf(*objects)) : objects.error();
    if (!permit)
        return permit.error();
    if (isForced)
        Console::note(Tr::tr("warning: --force does not wait for a pod to stop, so it may go on running on its node."));
    const Result<ChangeResults> results =
        run.ask(isForced ? forceDeleteEach(*permit, nullptr) : deleteEachWithin(*permit, *grace, nullptr));
    if (!results)
        return results.error();
    const bool isWell = printDeletions(*results, arguments.has("ignore-not-found"));
    if (const Result<Done> gone = arguments.isOff("wait") ? Done() : awaitDeletions(run, *results, *timeout); !gone)
        return gone.error();
    return isWell ? 0 : 1;
}

Subcommand deleteSubcommand()
{
    const CommandSyntax syntax{
        .name = "delete",
        .usages = {{"KIND NAME [NAME...]",
                    Tr::tr("Delete objects, and wait until they are gone."),
                    {Names::Kinds, Names::Objects}}},
        .description = Tr::tr("Objects of several kinds are written KIND/NAME."),
        .flags = {{"--force", Tr::tr("Remove a pod at once, although it may still be running on its node.")},
                  gracePeriodFlag(),
                  {"--ignore-not-found", Tr::tr("Count an object that does not exist as deleted.")},
                  {"--wait", Tr::tr("Wait until the objects are gone. To return at once, give --wait=false.")},
                  {"--timeout DURATION", Tr::tr("Stop waiting after this time, and fail.")},
                  yesFlag()},
        .examples = {"delete pod web-0 web-1", "delete job/import configmap/import --ignore-not-found"},
    };
    return {runDelete, syntax};
}

const Subcommand::Entry deleteEntry(deleteSubcommand);

} // namespace

} // namespace Podhatch
