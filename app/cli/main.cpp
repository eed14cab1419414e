#include "app/cli/console.h"
#include "app/cli/invocation.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/net/qtwarnings.h"

#include <QCoreApplication>

#include <csignal>

using namespace Podhatch;

namespace {

constexpr auto usage =
    R"(Usage: podhatch-cli [--kubeconfig FILE] [--context NAME] [-n NAMESPACE] [--proxy-profile NAME] COMMAND

Commands:
  contexts [-o json]
  get KIND [NAME] [-A] [-l SELECTOR] [-o name|wide|json|yaml]
  exec POD [-c CONTAINER] [-i] [-t] -- COMMAND...     exits with the command's status
  cp SOURCE DESTINATION [-c CONTAINER] [--no-verify] [--in-place] [--debug-image IMAGE]
                                                      either may be [NAMESPACE/]POD:PATH
  sync FOLDER FOLDER [--delete] [--dry-run] [--watch] makes the second like the first; takes cp's flags
  ls POD:PATH [-c CONTAINER] [-o json] [--debug-image IMAGE]
  logs POD [-c CONTAINER | --all-containers] [-f] [-p] [--tail N] [--since 5m] [--timestamps]
  port-forward POD LOCAL:REMOTE...                    both also take deploy/NAME, svc/NAME and the like
  doctor [POD] [-c CONTAINER] [-o json]               checks each hop to the cluster
  proxy add NAME URL [--user USER] [--password-stdin] [--auth basic|auto] [--no-proxy LIST]
                     [--ca-file FILE] [--inspection-ca-file FILE] [--plugin-password]
                                                      URL may also be "system" or "direct"
  proxy list [-o json]
  proxy remove NAME
  proxy use NAME [--default]                          for this context, or as the default

Flags may come before or after the command. Where there is no keychain,
PODHATCH_PROXY_PASSWORD supplies the proxy profile's password.
)";

struct Command
{
    QByteArray name;
    Result<int> (*run)(Invocation &);
    QByteArrayList flags;
};

Result<int> dispatch(const QByteArrayList &words)
{
    const Result<Arguments> arguments = Arguments::parse(words);
    if (!arguments)
        return arguments.error();
    const QByteArray name = arguments->words.value(0);
    if (arguments->has("help") || name == "help") {
        Console::print(usage);
        return 0;
    }
    if (arguments->has("version")) {
        Console::print("podhatch-cli " PODHATCH_VERSION "\n");
        return 0;
    }
    if (name.isEmpty()) {
        Console::printError(usage);
        return 1;
    }

    const QList<Command> commands{
        {"contexts", runContexts, {"output"}},
        {"get", runGet, {"output", "all-namespaces", "selector"}},
        {"exec", runExec, {"container", "stdin", "tty"}},
        {"cp", runCopy, {"container", "no-verify", "in-place", "debug-image"}},
        {"sync", runSync, {"container", "no-verify", "in-place", "debug-image", "delete", "dry-run", "watch"}},
        {"ls", runList, {"container", "output", "debug-image"}},
        {"logs", runLogs, {"container", "all-containers", "follow", "previous", "tail", "since", "timestamps"}},
        {"port-forward", runPortForward, {}},
        {"doctor", runDoctor, {"container", "output"}},
        {"proxy",
         runProxy,
         {"output", "user", "password-stdin", "auth", "no-proxy", "ca-file", "inspection-ca-file", "plugin-password",
          "default"}},
    };
    const auto command =
        std::find_if(commands.cbegin(), commands.cend(), [&name](const Command &each) { return each.name == name; });
    if (command == commands.cend())
        return usageError(Tr::tr("Unknown command \"%1\".").arg(printable(redacted(QString::fromUtf8(name)))));
    if (const Result<Done> allowed = arguments->allowOnly(command->flags); !allowed)
        return allowed.error();
    if (arguments->words.contains(QByteArray()))
        return usageError(Tr::tr("An argument is empty."));
    Invocation invocation(*arguments);
    return command->run(invocation);
}

} // namespace

int main(int argc, char *argv[])
{
    const QByteArrayList words(argv + 1, argv + argc);
    int none = 1; // Qt must not take flags meant for a command in a container.
    const QCoreApplication application(none, argv);
    (void)std::signal(SIGPIPE, SIG_IGN);
    dropQtNetworkWarnings();

    const Result<int> status = dispatch(words);
    Console::leaveRawMode();
    if (!status)
        Console::note(status.error().text());
    return !status || (*status == 0 && Console::printFailed()) ? 1 : *status;
}
