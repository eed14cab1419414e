#include "app/cli/commands/commands.h"
#include "app/cli/output/console.h"
#include "core/base/tr.h"

namespace Podhatch {

namespace {

Result<int> runSettings(Invocation &run)
{
    const QByteArray action = run.operands().value(0);
    if (run.operands().size() != 1 || !QByteArrayList{"check", "restore", "reset"}.contains(action))
        return usageError(Tr::tr("settings takes: check, restore or reset."));

    Settings &settings = run.workspace().settings();
    if (settings.isSound() && action != "reset") {
        Console::print(Tr::tr("The settings in %1 are in order.\n").arg(settings.path()).toUtf8());
        return 0;
    }
    if (action == "check")
        return *settings.problem();

    if (action == "restore")
        settings.restore();
    else
        settings.reset();
    if (const Result<Done> saved = settings.flush(); !saved)
        return saved.error();
    const QString done = action == "restore" ? Tr::tr("Restored %1 from its last good copy.")
                                             : Tr::tr("Started %1 again, without proxy profiles or marks.");
    Console::print(
        (done.arg(settings.path()) + u' ' + Tr::tr("Whatever was in its place is kept beside it.\n")).toUtf8());
    return 0;
}

Subcommand settingsCommand()
{
    const CommandSyntax syntax{
        .name = "settings",
        .usages = {{"check", Tr::tr("Fail, and say why, if the settings file is damaged or from a newer release.")},
                   {"restore", Tr::tr("Put the last good copy in the place of a damaged settings file.")},
                   {"reset", Tr::tr("Replace a damaged settings file with an empty one, which has no proxy profiles "
                                    "and no read-only marks.")}},
    };
    return {runSettings, syntax};
}

const Subcommand::Entry settingsEntry(settingsCommand);

} // namespace

} // namespace Podhatch
