#include "app/cli/commands/commands.h"
#include "app/cli/invocation/podoperand.h"
#include "app/cli/output/console.h"
#include "app/cli/output/logprinter.h"
#include "core/base/text.h"
#include "core/base/timestamp.h"
#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

struct LogRequest
{
    LogOptions options;
    LogFeed::Choice choice;
    LogPrinter::Style style;
};

Result<LogOptions> logOptionsIn(const Arguments &arguments)
{
    LogOptions options{arguments.has("follow"), arguments.has("previous")};
    bool isNumber = true;
    if (arguments.has("tail"))
        options.tail = arguments.value("tail").toLongLong(&isNumber);
    else if (!arguments.value("selector").isEmpty())
        options.tail = 10;
    if (!isNumber || options.tail < -1)
        return usageError(Tr::tr("--tail takes a number of lines."));
    const Result<std::chrono::milliseconds> since = arguments.duration("since");
    if (!since)
        return since.error();
    options.sinceSeconds = std::chrono::ceil<std::chrono::seconds>(*since).count();
    options.sinceTime = arguments.value("since-time").toUtf8();
    if (!options.sinceTime.isEmpty() && (options.sinceSeconds > 0 || !parseTimestamp(options.sinceTime)))
        return usageError(Tr::tr("--since-time takes a time such as 2026-01-31T09:00:00Z, and no --since."));
    options.trustsAnyNode = arguments.has("insecure-skip-tls-verify-backend");
    return options;
}

Result<LogRequest> logRequestIn(const Arguments &arguments, const QByteArrayList &operands)
{
    const bool selects = !arguments.value("selector").isEmpty();
    if (operands.isEmpty() != selects || operands.size() > (arguments.has("container") ? 1 : 2))
        return usageError(Tr::tr("logs takes one pod or workload, or -l in its place."));
    const Result<LogOptions> options = logOptionsIn(arguments);
    if (!options)
        return options.error();
    LogRequest request{*options, {arguments.value("container"), arguments.has("all-containers")}, {}};
    if (operands.size() == 2)
        request.choice.container = QString::fromUtf8(operands[1]);
    request.style.hasTimes = arguments.has("timestamps");
    bool isNumber = true;
    if (arguments.has("limit-bytes"))
        request.style.limit = arguments.value("limit-bytes").toLongLong(&isNumber);
    if (!isNumber || request.style.limit < 0)
        return usageError(Tr::tr("--limit-bytes takes a number of bytes."));
    return request;
}

LogPrinter::Label labelFor(const Arguments &arguments, bool isMerged)
{
    if (arguments.has("prefix") || arguments.has("all-pods"))
        return LogPrinter::Label::Kubectl;
    if (!isMerged || arguments.isOff("prefix") || !arguments.value("selector").isEmpty())
        return LogPrinter::Label::None;
    return LogPrinter::Label::Short;
}

Result<int> printLogs(Invocation &run, const LogRequest &request, const QList<ObjectRef> &objects,
                      const std::optional<ResourceQuery> &pods = {})
{
    LogPrinter printer(request.style);
    LogFeed feed(*run.connect(), objects, request.choice, request.options,
                 [&](const LogFeed::Line &line) { printer.add(feed, line); });
    if (pods)
        feed.addPods(*pods);
    QObject::connect(&feed, &LogFeed::delivered, &feed, [&printer] { printer.flush(); });

    // A fault before anything has worked is an error. After that it is waited out.
    bool hasWorked = false;
    bool hasWarned = false;
    std::optional<Error> reported;
    QObject::connect(&feed, &LogFeed::changed, &feed, [&] {
        const WatchState state = feed.state();
        if (request.options.follows && feed.leftOut() > 0 && !std::exchange(hasWarned, true))
            Console::note(Tr::tr("warning: only %1 containers are followed at a time, so some are left out.")
                              .arg(LogFeed::maximumOpen));
        hasWorked |= state.phase == WatchState::Phase::Live;
        if (hasWorked && std::exchange(reported, state.error) != state.error && state.error
            && state.phase != WatchState::Phase::Stopped)
            Console::note(state.phase == WatchState::Phase::Retrying
                              ? Tr::tr("%1 Reconnecting.").arg(state.error->message)
                              : state.error->text());
    });
    run.waitUntil([&] {
        const WatchState state = feed.state();
        return state.phase == WatchState::Phase::Stopped || (!hasWorked && state.phase == WatchState::Phase::Retrying)
            || Console::printFailed() || printer.isOver();
    });
    const std::optional<Error> error = feed.state().error;
    if (!error)
        return 0;
    // With several containers, one that has no log to give does not keep back the others'.
    if (error->kind != Error::Kind::Rejected && error->kind != Error::Kind::NotFound)
        return *error;
    Console::note(error->text());
    return error->kind == Error::Kind::Rejected && run.arguments().has("ignore-errors") ? 0 : 1;
}

// As kubectl prints them: one pod after another, unless they are followed.
Result<int> printSelectedLogs(Invocation &run, const LogRequest &request)
{
    ResourceQuery query = ResourceQuery::pods(run.namespaceName());
    query.labelSelector = run.arguments().value("selector");
    const Result<Table> pods = run.ask(listTable(*run.connect(), query, nullptr));
    if (!pods)
        return pods.error();
    if (pods->rows.isEmpty())
        Console::note(Tr::tr("No pods found in the namespace %1.").arg(printable(query.namespaceName)));
    else if (request.options.follows)
        return printLogs(run, request, {}, query);
    int worst = 0;
    for (const TableRow &pod : pods->rows) {
        Result<int> status = printLogs(run, request, {ObjectRef::pod(*run.connect(), pod.namespaceName, pod.name)});
        if (!status || Console::printFailed())
            return status;
        worst = std::max(worst, *status);
    }
    return worst;
}

Result<int> runLogs(Invocation &run)
{
    const Arguments &arguments = run.arguments();
    const QByteArrayList operands = run.operands() + arguments.afterDashes;
    Result<LogRequest> request = logRequestIn(arguments, operands);
    const Result<ClusterPtr> cluster = request ? run.connect() : request.error();
    if (!cluster)
        return cluster.error();
    const Result<ObjectRef> object = operands.isEmpty() ? ObjectRef() : objectNamed(run, operands.first(), u"log"_s);
    if (!object)
        return object.error();

    const bool isMerged = !object->kind.isPods() || request->choice.isAll;
    request->options.outlivesRestarts = request->style.endsEveryLine = isMerged;
    request->style.label = labelFor(arguments, isMerged);
    if (operands.isEmpty())
        return printSelectedLogs(run, *request);
    if (!object->kind.isPods() && arguments.has("pod-running-timeout")) {
        if (const Result<Done> started = awaitStartedPod(run, *object); !started)
            return started.error();
    }
    return printLogs(run, *request, {*object});
}

Subcommand logsCommand()
{
    const QList<Flag> flags{
        containerFlag(),
        {"--all-containers", Tr::tr("Merge the logs of all containers.")},
        {"-l, --selector SELECTOR",
         Tr::tr("Choose pods by their labels. Without --tail, each gives its last 10 lines.")},
        {"-f, --follow", Tr::tr("Wait for new lines.")},
        {"-p, --previous", Tr::tr("Print the log of the container's previous run.")},
        {"--tail N", Tr::tr("Start with the last N lines.")},
        {"--since DURATION", Tr::tr("Start this long ago, as in 5m.")},
        {"--since-time TIME", Tr::tr("Start at this time, as in 2026-01-31T09:00:00Z.")},
        {"--timestamps", Tr::tr("Put the time before each line.")},
        {"--prefix", Tr::tr("Start each line with its pod and container, as kubectl writes them.")},
        {"--all-pods", Tr::tr("The same as --prefix.")},
        {"--limit-bytes N", Tr::tr("Print at most this much of each container's log.")},
        {"--ignore-errors", Tr::tr("Exit with 0 even if a container has no log to give.")},
        {"--pod-running-timeout DURATION", Tr::tr("Wait this long for a workload or a service to have a pod.")},
        {"--insecure-skip-tls-verify-backend", Tr::tr("Let the server skip its check of the node's certificate.")},
        {"--max-log-requests N", Tr::tr("Accepted, and without effect: up to 100 containers are followed.")},
    };
    const CommandSyntax syntax{
        .name = "logs",
        .usages = {{"POD",
                    Tr::tr("Print a container's log. A workload gives the logs of all its pods."),
                    {Names::Workloads}},
                   {"-l SELECTOR", Tr::tr("Print the logs of the pods with these labels.")}},
        .flags = flags,
        .examples = {"logs deploy/web --since 5m -f"},
    };
    return {runLogs, syntax};
}

const Subcommand::Entry logsEntry(logsCommand);

} // namespace

} // namespace Podhatch
