#include "app/cli/commands/commands.h"
#include "app/cli/invocation/places.h"
#include "app/cli/output/console.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/transfer/sync/syncwatch.h"
#include "core/workspace/agentpolicy.h"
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

void clearProgress()
{
    if (Console::errorsGoToTerminal())
        Console::printError(clearLine);
}

QByteArray nameWithin(const QByteArray &folder, const QByteArray &path)
{
    const QByteArray prefix = FilePath::withSlash(folder);
    if (path.startsWith(prefix))
        return path.sliced(prefix.size());
    return FilePath::cleaned(path) == FilePath::cleaned(prefix) ? "." : path;
}

void printSyncedPaths(const CopyResult &result, const QByteArray &destination)
{
    QStringList lines;
    for (const PathResult &path : result.paths) {
        const char *verb = std::array{"add", "update", "", "chmod", "delete", "", ""}.at(size_t(path.outcome));
        if (*verb)
            lines.append(u"%1 %2%3\n"_s.arg(QLatin1String(verb), FilePath::display(nameWithin(destination, path.path)),
                                            path.type == FileEntry::Type::Folder ? u"/"_s : QString()));
    }
    Console::print(lines.join(QString()).toUtf8());
}

Result<CopyRequest> requestFrom(Invocation &run)
{
    const QByteArrayList operands = run.operands() + run.arguments().afterDashes;
    if (operands.size() != 2 || operands.contains(QByteArray()))
        return usageError(
            Tr::tr("%1 takes a source and a destination.").arg(QLatin1String(run.arguments().words.first())));
    if (!Invocation::isRemote(operands[0]) && !Invocation::isRemote(operands[1]))
        return usageError(Tr::tr("The source or the destination must be in a pod, written POD:PATH."));
    const std::optional<qint64> rate =
        run.arguments().has("bwlimit") ? SpeedLimit::parse(run.arguments().value("bwlimit")) : 0;
    if (!rate)
        return usageError(Tr::tr("--bwlimit takes a rate of at least 1K, such as 500K or 2M, or 0 for no limit."));
    const auto use = run.arguments().has("dry-run") ? Invocation::Use::Reading : Invocation::Use::Writing;
    const Result<Invocation::Place> from = run.place(operands[0]);
    const Result<Invocation::Place> to = from ? run.place(operands[1], use) : from.error();
    if (!to)
        return to.error();
    CopyRequest request{from->system, {from->path}, to->system, to->path};
    request.check = run.arguments().has("no-verify") ? FileSystem::Check::SizeOnly : FileSystem::Check::Checksum;
    request.allowsInPlace = run.arguments().has("in-place");
    if (*rate > 0)
        request.speedLimit = std::make_shared<SpeedLimit>(*rate);
    return request;
}

// Shows a running transfer on the console, answers its questions, and stops it at Ctrl-C.
class CopyReporter : public QObject
{
public:
    CopyReporter(Invocation &run, Transfer &transfer);

    // Once it has ended. Prints warnings and failures, and fails unless the copy is whole.
    Result<CopyResult> conclude() const;

private:
    void reportProgress();

    const Invocation &m_run;
    Transfer &m_transfer;
    bool m_wantedInPlace = false;
    bool m_wasWaiting = false;
};

CopyReporter::CopyReporter(Invocation &run, Transfer &transfer)
    : m_run(run)
    , m_transfer(transfer)
{
    connect(&transfer, &Transfer::progressed, this, &CopyReporter::reportProgress);
    connect(&transfer, &Transfer::stateChanged, this, [this] {
        if (m_transfer.state() != Transfer::State::Asking)
            return;
        m_wantedInPlace |= m_transfer.question().kind == CopyQuestion::Kind::InPlace;
        m_transfer.answer({Conflict::Skip, true});
    });
    run.onInterrupt(this, [&transfer] { Console::userInterrupted() ? transfer.cancel() : transfer.pause(); });
}

void CopyReporter::reportProgress()
{
    const CopyProgress &progress = m_transfer.progress();
    const bool isWaiting = progress.phase == CopyProgress::Phase::Waiting;
    if (!std::exchange(m_wasWaiting, isWaiting) && isWaiting && !m_run.wasAnnounced(progress.setback)) {
        clearProgress();
        Console::note(progress.setback);
    }
    if (Console::errorsGoToTerminal())
        showProgress(progress);
}

Result<CopyResult> CopyReporter::conclude() const
{
    const CopyResult &result = m_transfer.result();
    clearProgress();
    if (m_transfer.request().sync)
        printSyncedPaths(result, m_transfer.request().destination);
    for (const QString &warning : result.warnings)
        Console::note(Tr::tr("warning: %1").arg(warning));
    for (const QString &failure : result.failures())
        Console::note(failure);
    if (result.isWhole())
        return result;
    Error error = result.error.value_or(Error(
        Error::Kind::File,
        Tr::tr("The copy is incomplete: the paths above were left out. The rest arrived (%1).").arg(result.summary())));
    if (m_wantedInPlace)
        error.advice = Tr::tr("With --in-place it is written over directly, and a failure halfway leaves it damaged.");
    const QString wayOn = error.kind == Error::Kind::NotFound
                            ? Tr::tr("If a pod of that name comes back, the same command carries on.")
                            : Tr::tr("The same command carries on from where this one stopped.");
    if (result.canResume)
        error.advice = (error.advice + u' ' + wayOn).trimmed();
    return withDebugAdvice(error);
}

Result<CopyResult> transfer(Invocation &run, const CopyRequest &request)
{
    Transfer transfer(recordForCommand(run.workspace(), request), Consent::standing());
    CopyReporter reporter(run, transfer);
    transfer.start();
    run.waitUntil([&transfer] { return transfer.state() >= Transfer::State::Paused; });
    return reporter.conclude();
}

// Only for a person: a script's output stays as it is.
void offerAgent(Invocation &run, const CopyRequest &request, const CopyResult &result)
{
    const ClusterPtr cluster = request.to->isLocal() ? request.from->cluster() : request.to->cluster();
    if (Console::errorsGoToTerminal() && AgentPolicy::wouldHelp(result)
        && AgentPolicy::of(run.workspace(), cluster->id()).isUndecided())
        Console::note(
            Tr::tr("Copies like this one are faster with the agent. To read about it, run: podhatch-cli agent --help"));
}

bool changedSomething(const CopyResult &result)
{
    return result.paths.size() != result.count(PathResult::Outcome::Skipped);
}

void printSyncSummary(const CopyResult &result, const SyncOptions &options)
{
    if (!changedSomething(result))
        Console::print(Tr::tr("Nothing differs.\n").toUtf8());
    else if (options.dryRun)
        Console::print(
            Tr::tr("Dry run: nothing was changed. %1 would be sent.\n").arg(formatSize(result.bytes)).toUtf8());
    else
        Console::print(Tr::tr("Synced %1.\n").arg(result.summary()).toUtf8());
}

Result<int> keepSyncing(Invocation &run, const CopyRequest &request)
{
    run.workspace().settings().followFile(); // The context may be marked read-only meanwhile.
    SyncWatch watch(request, Consent::standing(),
                    [&run](const CopyRequest &round) { return recordForCommand(run.workspace(), round); });
    std::optional<CopyReporter> reporter; // While a round runs.
    bool isStopped = false;
    run.onInterrupt(&watch, [&isStopped] { isStopped = true; });

    const Result<CopyResult> first = transfer(run, watch.request());
    if (!first)
        return first.error();
    printSyncSummary(*first, *request.sync);
    if (isStopped)
        return 0;
    Console::note(Tr::tr("Watching for changes; Ctrl-C stops."));

    QObject::connect(&watch, &SyncWatch::roundStarted, &watch, [&](Transfer *round) { reporter.emplace(run, *round); });
    QObject::connect(&watch, &SyncWatch::roundEnded, &watch, [&] {
        const Result<CopyResult> result = reporter->conclude();
        reporter.reset();
        if (result && changedSomething(*result))
            printSyncSummary(*result, *request.sync);
        else if (!result && !isStopped)
            Console::note(result.error().text());
    });
    QObject::connect(&watch, &SyncWatch::holdChanged, &watch, [&watch] {
        if (watch.hold())
            Console::note(watch.hold()->text());
    });
    watch.carryOn(*first);
    run.waitUntil([&] { return isStopped && !reporter; });
    return 0;
}

Result<int> runCopy(Invocation &run)
{
    if (run.arguments().has("no-preserve"))
        Console::note(
            Tr::tr("warning: --no-preserve changes nothing: a copy never keeps its owner, and always its modes."));
    const Result<CopyRequest> request = requestFrom(run);
    const Result<CopyResult> result = request ? transfer(run, *request) : request.error();
    if (!result)
        return result.error();
    Console::print(Tr::tr("Copied %1.\n").arg(result->summary()).toUtf8());
    offerAgent(run, *request, *result);
    return 0;
}

Result<int> runSync(Invocation &run)
{
    const bool watches = run.arguments().has("watch");
    if (watches && run.arguments().has("dry-run"))
        return usageError(Tr::tr("--watch cannot be combined with --dry-run."));
    const Result<Excludes> excludes = Excludes::from(run.arguments().values("exclude"));
    if (!excludes)
        return usageError(excludes.error().message);
    Result<CopyRequest> request = requestFrom(run);
    if (!request)
        return request.error();
    request->sync = SyncOptions{run.arguments().has("delete"), {}, run.arguments().has("dry-run")};
    request->sync->excludes = *excludes;
    if (watches)
        return keepSyncing(run, *request);
    const Result<CopyResult> result = transfer(run, *request);
    if (!result)
        return result.error();
    printSyncSummary(*result, *request->sync);
    offerAgent(run, *request, *result);
    return 0;
}

QList<Flag> copyAndSyncFlags()
{
    const QList<Flag> flags{
        {"--no-verify", Tr::tr("Leave out the checksums.")},
        {"--in-place", Tr::tr("Overwrite a file that cannot be replaced by renaming.")},
        {"--bwlimit RATE", Tr::tr("Copy at most this much a second, such as 500K or 2M. A plain number means KiB.")},
    };
    return placeFlags() + flags;
}

Subcommand copyCommand()
{
    const QList<Flag> flags{
        {"--retries N", Tr::tr("Accepted, and without effect: a copy always resumes.")},
        {"--no-preserve", Tr::tr("Accepted with a warning: a copy never keeps its owner, and always keeps its modes.")},
    };
    const CommandSyntax syntax{
        .name = "cp",
        .usages = {{"SOURCE DESTINATION",
                    Tr::tr("Copy a file or a folder, verify it, and resume if the link drops."),
                    {Names::Places, Names::Places}}},
        .description = placesHelp(),
        .flags = copyAndSyncFlags() + flags,
        .examples = {"cp web-0:/tmp/heap.hprof .", "cp pvc/data:/backup.sql ."},
    };
    return {runCopy, syntax};
}

Subcommand syncCommand()
{
    const QList<Flag> flags{
        {"--delete", Tr::tr("Delete what the first folder lacks.")},
        {"--dry-run", Tr::tr("Only print the changes.")},
        {"--exclude PATTERN",
         Tr::tr("Neither copy nor delete what matches, such as '*.log' or build/. May be repeated.")},
        {"-w, --watch", Tr::tr("Go on copying changes, until interrupted.")},
    };
    const CommandSyntax syntax{
        .name = "sync",
        .usages = {{"FOLDER FOLDER", Tr::tr("Make the second folder like the first."), {Names::Places, Names::Places}}},
        .description = placesHelp(),
        .flags = copyAndSyncFlags() + flags,
        .examples = {"sync ./site web-0:/srv/site --watch"},
    };
    return {runSync, syntax};
}

const Subcommand::Entry copyEntry(copyCommand);
const Subcommand::Entry syncEntry(syncCommand);

} // namespace

} // namespace Podhatch
