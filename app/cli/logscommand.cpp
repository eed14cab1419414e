#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/base/timestamp.h"
#include "core/base/tr.h"
#include "core/logs/logfeed.h"

namespace Podhatch {

namespace {

Result<LogOptions> logOptionsIn(const Arguments &arguments)
{
    LogOptions options{arguments.has("follow"), arguments.has("previous")};
    bool isNumber = true;
    if (arguments.has("tail"))
        options.tail = arguments.value("tail").toLongLong(&isNumber);
    if (!isNumber || options.tail < -1)
        return usageError(Tr::tr("--tail takes a number of lines."));
    options.sinceSeconds = parseAge(arguments.value("since")).value_or(0);
    if (arguments.has("since") && options.sinceSeconds == 0)
        return usageError(Tr::tr("--since takes a time such as 30s, 5m or 1h30m."));
    return options;
}

} // namespace

Result<int> runLogs(Invocation &run)
{
    const Arguments &arguments = run.arguments();
    Result<LogOptions> options = logOptionsIn(arguments);
    if (!options)
        return options.error();
    if (run.operands().size() != 1)
        return usageError(Tr::tr("logs takes one pod or workload."));
    const Result<ClusterPtr> cluster = run.connect();
    const Result<ObjectRef> object = cluster ? run.objectNamed(run.operands().first()) : cluster.error();
    if (!object)
        return object.error();

    const bool isMerged = !object->kind.isPods() || arguments.has("all-containers");
    const bool hasTimes = arguments.has("timestamps");
    options->outlivesRestarts = isMerged;
    QByteArray text;
    QList<QByteArray> labels;
    bool isMidLine = false;
    LogFeed feed(*cluster, {*object}, {arguments.value("container"), arguments.has("all-containers")}, *options,
                 [&](const LogFeed::Line &line) {
                     while (labels.size() <= line.source)
                         labels.append(isMerged
                                           ? '[' + feed.sources().at(labels.size()).container.text().toUtf8() + "] "
                                           : QByteArray());
                     if (line.isRemark) {
                         Console::print(std::exchange(text, {}));
                         Console::note(QString::fromUtf8(labels[line.source] + line.text.toByteArray()));
                         return;
                     }
                     if (!std::exchange(isMidLine, !isMerged && !line.text.endsWith('\n')))
                         text += labels[line.source] + (hasTimes ? formatTimestamp(line.time) + ' ' : QByteArray());
                     text.append(line.text).append(isMerged && !line.text.endsWith('\n') ? "\n" : "");
                 });
    QObject::connect(&feed, &LogFeed::delivered, &feed, [&text] { Console::print(std::exchange(text, {})); });

    // A fault before anything has worked is an error. After that it is waited out.
    bool hasWorked = false;
    bool hasWarned = false;
    std::optional<Error> reported;
    QObject::connect(&feed, &LogFeed::changed, &feed, [&] {
        const WatchState state = feed.state();
        if (options->follows && feed.leftOut() > 0 && !std::exchange(hasWarned, true))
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
            || Console::printFailed();
    });
    const std::optional<Error> error = feed.state().error;
    return error ? Result<int>(*error) : 0;
}

} // namespace Podhatch
