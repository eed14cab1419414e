#include "app/window/commandline.h"

#include "app/syntax/agentflag.h"
#include "app/syntax/help.h"
#include "app/syntax/windowsyntax.h"
#include "core/base/tr.h"
#include "ui/kit/translations.h"

#include <QCoreApplication>

#include <cstdio>

namespace Podhatch {

namespace {

void printNote(const QString &text)
{
    (void)std::fputs(QByteArray("podhatch: " + text.toUtf8() + '\n').constData(), stderr);
}

int printHelp(int status)
{
    (void)std::fputs(helpText(windowSyntax()).constData(), stdout);
    return status;
}

int printVersion()
{
    (void)std::fputs("podhatch " PODHATCH_VERSION "\n", stdout);
    return 0;
}

// Empty if the flags name more than one tool.
std::optional<StartPlace> startPlaceOf(const Arguments &arguments)
{
    StartPlace start{arguments.value("context"), arguments.value("namespace"), arguments.has("all-namespaces")};
    if (arguments.has("overview"))
        start.page = PageId::overview;
    int tools = 0;
    for (const auto &[flag, command] : {std::pair<const char *, const char *>("shell", CommandId::shell),
                                        {"files", CommandId::files},
                                        {"logs", CommandId::logs}}) {
        if (arguments.has(flag)) {
            start.pod = arguments.value(flag);
            start.command = command;
            ++tools;
        }
    }
    return tools > 1 ? std::nullopt : std::optional(start);
}

} // namespace

std::variant<WindowLaunch, int> readCommandLine(int argc, char **argv)
{
    const QCoreApplication early(argc, argv);
    installTranslations(QLocale());
    const QByteArrayList words(argv + 1, argv + argc);
    // In version 0.1, -v was short for --version, and scripts may rely on that.
    if (words == QByteArrayList{"-v"} || words == QByteArrayList{"--v"}) {
        printNote(Tr::tr("To open the window and print the log, run podhatch -v=6."));
        return printVersion();
    }

    const Result<Arguments> arguments = Arguments::parse(windowSyntax(), words);
    const Result<std::optional<bool>> usesAgent = arguments ? agentWishIn(*arguments) : arguments.error();
    if (!usesAgent) {
        printNote(usesAgent.error().text());
        return 1;
    }
    if (arguments->has("version"))
        return printVersion();
    if (arguments->has("help") || arguments->has("help-all"))
        return printHelp(0);
    const std::optional<StartPlace> start = startPlaceOf(*arguments);
    if (!start || !arguments->words.isEmpty() || !arguments->afterDashes.isEmpty())
        return printHelp(1);
    return WindowLaunch{{Settings::defaultFolder(),
                         arguments->value("kubeconfig"),
                         arguments->value("proxy-profile"),
                         PluginHost::Console::Provided,
                         {},
                         *usesAgent},
                        *start,
                        arguments->verbosity()};
}

} // namespace Podhatch
