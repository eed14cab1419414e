#include "app/cli/commands/commands.h"
#include "app/cli/output/console.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/transfer/folderwatch.h"
#include "core/transfer/transfer.h"
#include "core/workspace/commandrecord.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr auto clearLine = "\r\x1b[K";

void showProgress(const CopyProgress &progress)
{
    constexpr int width = 24;
    const QString bar = QString(int(progress.fraction() * width), u'#').leftJustified(width, u'-');
    Console::printError(clearLine + u"[%1] %2"_s.arg(bar, progress.text()).toUtf8());
}

Result<CopyRequest> requestFrom(Invocation &run)
{
    const QByteArrayList operands = run.operands() + run.arguments().afterDashes;
    if (operands.size() != 2 || operands.contains(QByteArray()))
        return usageError(
            Tr::tr("%1 takes a source and a destination.").arg(QLatin1String(run.arguments().words.first())));
    if (!Invocation::isRemote(operands[0]) && !Invocation::isRemote(operands[1]))
        return usageError(Tr::tr("The source or the destination must be in a pod, written POD:PATH."));
    const Result<Invocation::Place> from = run.place(operands[0]);
    const Result<Invocation::Place> to = from ? run.place(operands[1]) : from.error();
    if (!to)
        return to.error();
    CopyRequest request{from->system, {from->path}, to->system, to->path};
    request.check = run.arguments().has("no-verify") ? FileSystem::Check::SizeOnly : FileSystem::Check::Checksum;
    request.allowsInPlace = run.arguments().has("in-place");
    return request;
}

// Prints warnings and failures, and fails unless the copy is whole.
Result<CopyResult> transfer(Invocation &run, const CopyRequest &request,
                            const std::function<void(const CopyResult &)> &printPaths = {})
{
    Transfer transfer(recordForCommand(run.workspace(), request));
    const bool onTerminal = Console::errorsGoToTerminal();
    bool wantedInPlace = false;
    bool wasWaiting = false;
    QObject::connect(&transfer, &Transfer::progressed, &transfer, [&] {
        const CopyProgress &progress = transfer.progress();
        const bool isWaiting = progress.phase == CopyProgress::Phase::Waiting;
        if (!std::exchange(wasWaiting, isWaiting) && isWaiting) {
            Console::printError(onTerminal ? clearLine : "");
            Console::note(progress.setback);
        }
        if (onTerminal)
            showProgress(progress);
    });
    QObject::connect(&transfer, &Transfer::stateChanged, &transfer, [&] {
        if (transfer.state() != Transfer::State::Asking)
            return;
        wantedInPlace |= transfer.question().kind == CopyQuestion::Kind::InPlace;
        transfer.answer({Conflict::Skip, true});
    });
    run.onInterrupt(&transfer, [&transfer] { Console::userInterrupted() ? transfer.cancel() : transfer.pause(); });
    transfer.start();
    run.waitUntil([&transfer] { return transfer.state() >= Transfer::State::Paused; });
    if (onTerminal)
        Console::printError(clearLine);

    const CopyResult &result = transfer.result();
    if (printPaths)
        printPaths(result);
    for (const QString &warning : result.warnings)
        Console::note(Tr::tr("warning: %1").arg(warning));
    for (const QString &failure : result.failures())
        Console::note(failure);
    if (result.isWhole())
        return result;
    Error error = result.error.value_or(Error(
        Error::Kind::File,
        Tr::tr("The copy is incomplete: the paths above were left out. The rest arrived (%1).").arg(result.summary())));
    if (wantedInPlace)
        error.advice = Tr::tr("With --in-place it is written over directly, and a failure halfway leaves it damaged.");
    const QString wayOn = error.kind == Error::Kind::NotFound
                            ? Tr::tr("If a pod of that name comes back, the same command carries on.")
                            : Tr::tr("The same command carries on from where this one stopped.");
    if (result.canResume)
        error.advice = (error.advice + u' ' + wayOn).trimmed();
    return withDebugAdvice(error);
}

Result<Done> syncOnce(Invocation &run, const CopyRequest &request, bool isQuietIfUnchanged)
{
    const Result<CopyResult> result = transfer(run, request, [&request](const CopyResult &outcome) {
        const QByteArray prefix = FilePath::withSlash(request.destination);
        QStringList lines;
        for (const PathResult &path : outcome.paths) {
            const char *verb = std::array{"add", "update", "", "chmod", "delete", "", ""}.at(size_t(path.outcome));
            const QByteArray name = path.path.startsWith(prefix) ? path.path.sliced(prefix.size())
                                  : FilePath::cleaned(path.path) == FilePath::cleaned(prefix) ? "."
                                                                                              : path.path;
            if (*verb)
                lines.append(u"%1 %2%3\n"_s.arg(QLatin1String(verb), FilePath::display(name),
                                                path.type == FileEntry::Type::Folder ? u"/"_s : QString()));
        }
        Console::print(lines.join(QString()).toUtf8());
    });
    if (!result)
        return result.error();
    if (result->paths.size() == result->count(PathResult::Outcome::Skipped))
        Console::print(isQuietIfUnchanged ? QByteArray() : Tr::tr("Nothing differs.\n").toUtf8());
    else if (request.sync->dryRun)
        Console::print(
            Tr::tr("Dry run: nothing was changed. %1 would be sent.\n").arg(formatSize(result->bytes)).toUtf8());
    else
        Console::print(Tr::tr("Synced %1.\n").arg(result->summary()).toUtf8());
    return Done();
}

Result<int> keepSyncing(Invocation &run, const CopyRequest &request)
{
    run.workspace().settings().followFile(); // The context may be marked read-only meanwhile.
    FolderWatch watch(request.sources.first());
    bool isDue = true;
    bool isStopped = false;
    QObject::connect(&watch, &FolderWatch::changed, &watch, [&isDue] { isDue = true; });
    run.onInterrupt(&watch, [&isStopped] { isStopped = true; });
    for (bool isFirst = true; !isStopped; isFirst = false) {
        isDue = false;
        const Result<Done> synced = syncOnce(run, request, !isFirst);
        if (!synced && isFirst)
            return synced.error();
        if (isStopped)
            break;
        if (!synced) {
            Console::note(synced.error().text());
            watch.remindLater();
        } else if (isFirst) {
            Console::note(Tr::tr("Watching for changes; Ctrl-C stops."));
        }
        run.waitUntil([&] { return isDue || isStopped; });
    }
    return 0;
}

} // namespace

Result<int> runCopy(Invocation &run)
{
    const Result<CopyRequest> request = requestFrom(run);
    const Result<CopyResult> result = request ? transfer(run, *request) : request.error();
    if (!result)
        return result.error();
    Console::print(Tr::tr("Copied %1.\n").arg(result->summary()).toUtf8());
    return 0;
}

Result<int> runSync(Invocation &run)
{
    const bool watches = run.arguments().has("watch");
    if (watches
        && (run.arguments().has("dry-run")
            || Invocation::isRemote((run.operands() + run.arguments().afterDashes).value(0))))
        return usageError(Tr::tr("--watch needs a source on this computer, and no --dry-run."));
    Result<CopyRequest> request = requestFrom(run);
    if (!request)
        return request.error();
    request->sync = SyncOptions{run.arguments().has("delete"), {}, run.arguments().has("dry-run")};
    if (watches) {
        request->sync->watchedSince = QDateTime::currentSecsSinceEpoch();
        return keepSyncing(run, *request);
    }
    const Result<Done> synced = syncOnce(run, *request, false);
    return synced ? Result(0) : synced.error();
}

} // namespace Podhatch
