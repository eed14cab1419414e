#include "app/cli/commands/commands.h"
#include "app/cli/invocation/changing.h"
#include "app/cli/invocation/places.h"
#include "app/cli/output/console.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/mount/mount.h"
#include "core/platform/fuse/mountpoint.h"

#include <QFileInfo>

namespace Podhatch {

namespace {

// None for a mount that is to be read-only.
Result<std::optional<Permit>> permitToMount(Invocation &run)
{
    const Result<ClusterPtr> cluster = run.connect();
    if (!cluster)
        return cluster.error();
    if (run.arguments().has("read-only") || !(*cluster)->allowChange())
        return std::optional<Permit>();
    const Result<Permit> permit = permitToChange(run);
    if (permit)
        return std::optional(*permit);
    return Error(permit.error().kind, permit.error().message,
                 Tr::tr("Nothing was mounted. Add --yes to mount it for writing, or --read-only."));
}

void noteMountLink(MountLink::State state, const QString &cause, std::chrono::milliseconds wait)
{
    if (state == MountLink::State::Waiting)
        Console::note(
            Tr::tr("%1 Programs wait for up to %2 s.").arg(cause, QString::number(double(wait.count()) / 1000)));
    else if (state == MountLink::State::Down)
        Console::note(Tr::tr("%1 Programs get errors until the link is back.").arg(cause));
    else
        Console::note(Tr::tr("The link is back."));
}

Result<int> keepMounted(Invocation &run, const Mount::Options &options)
{
    Mount mount(options);
    std::optional<Error> failure;
    QObject::connect(&mount, &Mount::mounted, &mount, [&mount] {
        const QString form = mount.isReadOnly() ? Tr::tr("Mounted %1 read-only at %2. Ctrl-C unmounts it.\n")
                                                : Tr::tr("Mounted %1 at %2. Ctrl-C unmounts it.\n");
        Console::print(form.arg(mount.title(), printable(mount.options().folder)).toUtf8());
    });
    QObject::connect(&mount, &Mount::linkChanged, &mount, [&options](MountLink::State state, const QString &cause) {
        noteMountLink(state, cause, options.wait);
    });
    QObject::connect(&mount, &Mount::failed, &mount, [](const Error &error) { Console::note(error.text()); });
    QObject::connect(&mount, &Mount::ended, &mount, [&failure](const std::optional<Error> &cause) { failure = cause; });
    run.onInterrupt(&mount, [&mount] { mount.unmount(); });
    run.waitUntil([&mount] { return mount.state() == Mount::State::Ended; });
    return failure ? withDebugAdvice(*failure) : Result(0);
}

Result<int> runMount(Invocation &run)
{
    const QByteArrayList operands = run.operands() + run.arguments().afterDashes;
    if (operands.size() != 2 || !Invocation::isRemote(operands[0]) || Invocation::isRemote(operands[1]))
        return usageError(Tr::tr("mount takes POD:PATH and a folder on this computer."));
    const Result<std::chrono::milliseconds> wait = run.arguments().duration("link-wait", MountLink::usualWait);
    const Result<Done> available = wait ? Fuse::checkAvailable() : wait.error();
    const Result<std::optional<Permit>> permit = available ? permitToMount(run) : available.error();
    if (!permit)
        return permit.error();
    const Result<Invocation::Place> place =
        run.place(operands[0], permit->has_value() ? Invocation::Use::Writing : Invocation::Use::Reading);
    if (!place)
        return place.error();
    run.workspace().settings().followFile(); // The context may be marked read-only meanwhile.
    const std::chrono::milliseconds longestWait = std::chrono::hours(24);
    return keepMounted(run, {place->system, place->path, QFileInfo(QFile::decodeName(operands[1])).absoluteFilePath(),
                             *permit, StagingJournal::folderIn(run.workspace().settingsFolder()),
                             std::min(*wait, longestWait)});
}

Subcommand mountCommand()
{
    const QList<Flag> flags{
        {"--read-only", Tr::tr("Let no program change anything. In a read-only context, a mount always is.")},
        {"--link-wait DURATION", Tr::tr("How long programs wait for a link that has dropped; 30s by default.")},
    };
    const CommandSyntax syntax{
        .name = "mount",
        .usages = {{"POD:PATH FOLDER",
                    Tr::tr("Show a container's folder as a folder on this computer, until interrupted."),
                    {Names::RemotePlaces, Names::Files}}},
        .description =
            Tr::tr("FOLDER must be empty, or missing. Mounting needs FUSE. In a production context, mounting "
                   "for writing needs --yes.")
            + u' ' + placesHelp(),
        .flags = placeFlags() + flags,
        .examples = {"mount web-0:/srv/site ./site"},
    };
    return {runMount, syntax};
}

const Subcommand::Entry mountEntry(mountCommand);

} // namespace

} // namespace Podhatch
