#include "app/cli/commands/commands.h"
#include "app/cli/invocation/changing.h"
#include "app/cli/output/console.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/operations/changes.h"
#include "core/operations/manifest.h"
#include "core/rollout/rolloutstatus.h"
#include "core/rollout/steering.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Result<qint64> revisionIn(const Arguments &arguments, const char *flag)
{
    bool isNumber = true;
    const qint64 number = arguments.has(flag) ? arguments.value(flag).toLongLong(&isNumber) : 0;
    if (!isNumber || number < 0)
        return usageError(Tr::tr("--%1 takes the number of a revision, not \"%2\".")
                              .arg(QLatin1String(flag), printable(arguments.value(flag))));
    return number;
}

// A flag that is quietly ignored could send an undo to another revision than the one that was meant.
Result<Done> checkRolloutFlags(const Arguments &arguments, const QByteArray &action)
{
    const QList<std::pair<const char *, QByteArrayList>> actionsOf{
        {"to-revision", {"undo"}}, {"revision", {"history", "status"}}, {"diff", {"history"}}, {"watch", {"status"}},
        {"timeout", {"status"}},
    };
    for (const auto &[flag, actions] : actionsOf) {
        if ((arguments.has(flag) || arguments.isOff(flag)) && !actions.contains(action))
            return usageError(Tr::tr("rollout %1 does not take --%2.").arg(QLatin1String(action), QLatin1String(flag)));
    }
    return Done();
}

QString tableOfRevisions(const RolloutHistory &history)
{
    if (history.revisions.isEmpty())
        return u"No rollout history found.\n"_s;
    QString text = u"REVISION  CHANGE-CAUSE\n"_s;
    for (const Revision &revision : history.revisions) {
        const QString cause = revision.changeCause.isEmpty() ? u"<none>"_s : printable(revision.changeCause);
        text += QString::number(revision.number).leftJustified(8) + "  "_L1 + cause + u'\n';
    }
    return text;
}

QString changesOfRevision(const RolloutHistory &history, const Revision &revision)
{
    const Revision *earlier = history.before(revision.number);
    QString text = Tr::tr("Revision %1: %2\n").arg(QString::number(revision.number), summaryOf(history, revision));
    for (const DiffLine &line :
         earlier ? diffOfTemplates(earlier->podTemplate, revision.podTemplate) : QList<DiffLine>())
        text += line.kind == DiffLine::Kind::Gap ? u"...\n"_s
                                                 : u"%1%2\n"_s.arg(QStringView(u" -+").at(int(line.kind)), line.text);
    return text;
}

Result<QString> historyText(Invocation &run, const ObjectRef &workload, qint64 number)
{
    const Result<RolloutHistory> history = run.ask(fetchHistory(workload, nullptr));
    if (!history)
        return history.error();
    const Revision *chosen = history->find(number);
    if (number > 0 && !chosen)
        return Undo::plan(workload, *history, number).error();
    QString text = kubectlName(workload) + (chosen ? u" with revision #%1\n"_s.arg(number) : u" \n"_s);
    if (run.arguments().has("diff")) {
        for (const Revision &revision : chosen ? QList{*chosen} : history->revisions)
            text += changesOfRevision(*history, revision) + u'\n';
        return text;
    }
    if (!chosen)
        return QString(text + tableOfRevisions(*history) + u'\n');
    text += "Pod Template:\n"_L1;
    for (const QString &line : manifestText(chosen->podTemplate, Secrets::Masked).trimmed().split(u'\n'))
        text += "  "_L1 + line + u'\n';
    return QString(text + u'\n');
}

Result<int> printHistories(Invocation &run, const QList<ObjectRef> &workloads, qint64 revision)
{
    int status = 0;
    for (const ObjectRef &workload : workloads) {
        if (const Result<QString> text = historyText(run, workload, revision)) {
            Console::print(text->toUtf8());
        } else {
            Console::note(text.error().text());
            status = 1;
        }
    }
    return status;
}

// As in kubectl, the timeout is for each workload.
Result<int> printStatuses(Invocation &run, const QList<ObjectRef> &workloads, qint64 revision)
{
    const Result<std::chrono::milliseconds> limit = run.arguments().duration("timeout");
    if (!limit)
        return limit.error();
    const Following following = run.arguments().isOff("watch") ? Following::No : Following::Yes;
    int exitStatus = 0;
    for (const ObjectRef &workload : workloads) {
        bool wasPaused = false;
        const auto report = [&](const RolloutStatus &status) {
            Console::print(status.line.toUtf8() + '\n');
            if (!std::exchange(wasPaused, status.isPaused) && status.isPaused)
                Console::note(Tr::tr("%1 is paused. \"rollout resume\" lets it go on.").arg(workload.text()));
        };
        Job<Done> *wait = awaitRollout(workload, revision, following, report, nullptr);
        if (limit->count() > 0) {
            QTimer::singleShot(
                std::min(*limit, std::chrono::milliseconds(std::numeric_limits<int>::max())), Qt::PreciseTimer, wait,
                [wait] { wait->finish(Error(Error::Kind::Cancelled, u"timed out waiting for the condition"_s)); });
        }
        if (const Result<Done> done = run.await(wait); !done) {
            Console::note(done.error().text());
            exitStatus = 1;
        }
    }
    return exitStatus;
}

// kubectl fails for a workload that is in that state already.
Result<int> setPaused(Invocation &run, const QList<ObjectRef> &workloads, bool pauses)
{
    const Result<Permit> permit = permitToChange(run, steeringOf(workloads));
    if (!permit)
        return permit.error();
    Result<ChangeResults> results = run.ask(pauses ? pauseEach(*permit, nullptr) : resumeEach(*permit, nullptr));
    if (!results)
        return results.error();
    for (ChangeResult &result : *results) {
        if (result.effect && !result.effect->isChanged)
            result.effect =
                Error(Error::Kind::Invalid, pauses ? Tr::tr("It is already paused.") : Tr::tr("It is not paused."));
    }
    return printResults(results);
}

Result<int> runRollout(Invocation &run)
{
    const QByteArray action = run.operands().value(0);
    if (!QByteArrayList{"history", "status", "restart", "undo", "pause", "resume"}.contains(action))
        return usageError(Tr::tr("rollout takes: history, status, restart, undo, pause or resume."));
    const Result<Done> fits = checkRolloutFlags(run.arguments(), action);
    const Result<qint64> revision =
        fits ? revisionIn(run.arguments(), action == "undo" ? "to-revision" : "revision") : fits.error();
    const Result<QList<ObjectRef>> workloads = revision ? objectsNamed(run, run.operands().mid(1)) : revision.error();
    if (!workloads)
        return workloads.error();
    for (const ObjectRef &object : *workloads) {
        if (!hasRollouts(object.kind))
            return Error(Error::Kind::Invalid,
                         Tr::tr("%1 has no rollouts. Deployments, StatefulSets and DaemonSets do.").arg(object.text()));
    }
    if (action == "history")
        return printHistories(run, *workloads, *revision);
    if (action == "status")
        return printStatuses(run, *workloads, *revision);
    if (action == "restart")
        return changeAndPrint(run, restartOf(*workloads), restartEach);
    if (action != "undo")
        return setPaused(run, *workloads, action == "pause");
    return changeAndPrint(run, steeringOf(*workloads), [number = *revision](const Permit &permit, QObject *owner) {
        return undoEach(permit, number, owner);
    });
}

Subcommand rolloutCommand()
{
    const QList<Names> operands{Names::Kinds, Names::Objects};
    const CommandSyntax syntax{
        .name = "rollout",
        .usages = {{"history KIND/NAME [KIND/NAME...]",
                    Tr::tr("List a workload's revisions, or show what they changed."), operands},
                   {"status KIND/NAME [KIND/NAME...]",
                    Tr::tr("Wait until a rollout is complete, and fail if it is stuck."), operands},
                   {"restart KIND/NAME [KIND/NAME...]",
                    Tr::tr("Replace a workload's pods, at the pace of its strategy."), operands},
                   {"undo KIND/NAME [KIND/NAME...]", Tr::tr("Go back to the previous revision, or to a chosen one."),
                    operands},
                   {"pause KIND/NAME [KIND/NAME...]", Tr::tr("Stop replacing a workload's pods."), operands},
                   {"resume KIND/NAME [KIND/NAME...]", Tr::tr("Let a paused rollout go on."), operands}},
        .description = Tr::tr("KIND is deployment, statefulset or daemonset. KIND NAME... works too."),
        .flags = {{"--to-revision NUMBER", Tr::tr("For undo: the revision to go back to. 0 is the previous one.")},
                  {"--revision NUMBER", Tr::tr("For history: show this revision's template. For status: fail if a "
                                               "Deployment is at another revision.")},
                  {"--diff", Tr::tr("For history: show how each revision differs from the one before.")},
                  {"-w, --watch",
                   Tr::tr("For status: wait, which is the default. --watch=false prints one line and ends.")},
                  {"--timeout DURATION", Tr::tr("For status: fail after this long, such as 5m. 0 waits for ever.")},
                  yesFlag()},
        .examples = {"rollout history deployment/web --diff", "rollout undo deployment/web --to-revision 3",
                     "rollout status statefulset/database --timeout 5m"},
    };
    return {runRollout, syntax};
}

const Subcommand::Entry rolloutEntry(rolloutCommand);

} // namespace

} // namespace Podhatch
