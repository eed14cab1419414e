#include "app/cli/commands/commands.h"
#include "app/cli/commands/completion.h"
#include "app/cli/invocation/invocation.h"
#include "app/cli/output/console.h"
#include "app/syntax/help.h"
#include "app/syntax/windowsyntax.h"
#include "core/base/log.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/platform/fuse/mountpoint.h"
#include "core/transport/qtwarnings.h"

#include <QCoreApplication>

using namespace Podhatch;

namespace {

Result<int> dispatch(const QByteArrayList &words)
{
    if (words.value(0) == "__complete") {
        qunsetenv("SSH_ASKPASS"); // The Tab key must not open a dialog for a bastion's password.
        return printCompletions(words.mid(1));
    }
    if (words.value(0) == "__man") { // The build writes the man pages with this.
        Console::print(manPage(words.value(1) == windowSyntax().name ? windowSyntax() : cliSyntax()));
        return 0;
    }
    const Result<Arguments> arguments = Arguments::parse(cliSyntax(), words);
    if (!arguments)
        return arguments.error();
    const QByteArray name = arguments->words.value(0);
    if (arguments->has("help") || name == "help") {
        Console::print(helpText(cliSyntax(), cliSyntax().command(arguments->words.value(name == "help" ? 1 : 0))));
        return 0;
    }
    if (arguments->has("version")) {
        Console::print("podhatch-cli " PODHATCH_VERSION "\n");
        return 0;
    }
    if (name.isEmpty()) {
        Console::printError(helpText(cliSyntax()));
        return 1;
    }

    const Subcommand *command = Subcommand::named(name);
    if (!command)
        return usageError(Tr::tr("Unknown command \"%1\".").arg(printable(redacted(QString::fromUtf8(name)))));
    if (const Result<Done> allowed = arguments->checkFlags(); !allowed)
        return allowed.error();
    if (arguments->words.contains(QByteArray()))
        return usageError(Tr::tr("An argument is empty."));
    Log::start(arguments->verbosity());
    Fuse::clearDeadMounts();
    Invocation invocation(*arguments);
    invocation.printWarnings();
    invocation.allowQuestions();
    Result<int> status = command->run(invocation);
    if (status && *status == 0 && arguments->has("warnings-as-errors") && invocation.wasWarned())
        return Error(Error::Kind::Rejected, Tr::tr("The server sent warnings, and --warnings-as-errors is set."));
    return status;
}

} // namespace

int main(int argc, char *argv[])
{
    const QByteArrayList words(argv + 1, argv + argc);
    int none = 1; // Qt must not take flags meant for a command in a container.
    const QCoreApplication application(none, argv);
    QCoreApplication::setApplicationName(QStringLiteral("podhatch-cli")); // Whatever a link to it is called.
    Console::surviveClosedOutput();
    dropQtNetworkWarnings();

    const Result<int> status = dispatch(words);
    Console::leaveRawMode();
    if (!status)
        Console::note(status.error().text());
    return !status || (*status == 0 && Console::printFailed()) ? 1 : *status;
}
