#include "app/cli/commands/commands.h"

#include "app/cli/invocation/contextflags.h"
#include "core/base/tr.h"

#include <QMap>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QList<Subcommand (*)()> &enlistedCommands()
{
    static QList<Subcommand (*)()> declarations;
    return declarations;
}

const QMap<QByteArray, Subcommand> &commandsByName()
{
    static const auto commands = [] {
        QMap<QByteArray, Subcommand> byName;
        for (const auto declare : std::as_const(enlistedCommands())) {
            const Subcommand command = declare();
            byName.insert(command.syntax.name, command);
        }
        return byName;
    }();
    return commands;
}

QList<CommandSyntax> syntaxOfCommands()
{
    QList<CommandSyntax> list;
    for (const Subcommand &command : commandsByName())
        list.append(command.syntax);
    return list;
}

QList<Flag> requestFlags()
{
    return {
        {"--request-timeout DURATION",
         Tr::tr("Give up on a server that does not answer in this time. A stream or a copy may last longer.")},
        {"--warnings-as-errors", Tr::tr("Exit with 1 if the server sends a warning.")},
        {"--cache-dir FOLDER", Tr::tr("Accepted for scripts written for kubectl, and without effect.")},
    };
}

QList<ProgramSyntax::Section> closingSections()
{
    return {
        {Tr::tr("Exit status"),
         Tr::tr("0 on success and 1 on failure. exec and shell exit with the status of what they ran.")},
        {Tr::tr("Environment"),
         {},
         {{u"KUBECONFIG, HTTPS_PROXY, NO_PROXY"_s, Tr::tr("As for kubectl.")},
          {u"PODHATCH_PROXY_PASSWORD"_s, Tr::tr("The profile's password, when the keychain has none.")},
          {u"PODHATCH_KEYCHAIN"_s, Tr::tr("If it is off, Podhatch leaves the keychain alone.")},
          {u"PODHATCH_AGENT"_s,
           Tr::tr("If it is off, Podhatch never uses the agent, whatever flags and settings say.")},
          {u"PODHATCH_TIMEOUT"_s, Tr::tr("The deadline for connecting, in seconds; 20 by default.")}}},
        {Tr::tr("Files"),
         {},
         {{u"~/.config/podhatch/settings.json"_s, Tr::tr("Settings and proxy profiles, without passwords.")},
          {u"~/.config/podhatch/settings.json.last-good"_s,
           Tr::tr("The copy that is used while that file is damaged.")},
          {u"~/.config/podhatch/shells/"_s, Tr::tr("Where lasting shells run.")},
          {u"~/.config/podhatch/transfers/"_s, Tr::tr("Unfinished copies.")}}},
        {Tr::tr("See also"),
         Tr::tr("podhatch(1), and the manual in share/doc/podhatch under the installation's prefix.")},
    };
}

} // namespace

Subcommand::Entry::Entry(Subcommand (*declare)())
{
    enlistedCommands().append(declare);
}

const Subcommand *Subcommand::named(const QByteArray &name)
{
    const auto found = commandsByName().find(name);
    return found == commandsByName().end() ? nullptr : &*found;
}

const ProgramSyntax &cliSyntax()
{
    static const ProgramSyntax syntax{
        .name = "podhatch-cli",
        .purpose = Tr::tr("run commands in Kubernetes pods and copy their files, through any proxy"),
        .description =
            Tr::tr("The command line of Podhatch. It shares its proxy profiles and its transfer queue with "
                   "the window. Flags may come before or after the command.\n"
                   "POD may be written NAMESPACE/POD. In its place, exec, shell, logs and port-forward also take a "
                   "workload or a service, such as deploy/web."),
        .flags = commonFlags() + contextFlags() + requestFlags(),
        .commands = syntaxOfCommands(),
        .sections = closingSections(),
    };
    return syntax;
}

Flag containerFlag()
{
    return {"-c, --container NAME", Tr::tr("Use this container in place of the pod's default one."), Names::Containers};
}

Flag jsonOutputFlag()
{
    return {"-o, --output json", Tr::tr("Print JSON."), QStringList{u"json"_s}};
}

Flag podRunningTimeoutFlag()
{
    return {"--pod-running-timeout DURATION",
            Tr::tr("Wait this long for a workload or a service to have a running pod; a minute by default.")};
}

} // namespace Podhatch
