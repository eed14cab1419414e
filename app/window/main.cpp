#include "core/base/tr.h"
#include "core/platform/loginshell.h"
#include "core/transport/qtwarnings.h"
#include "ui/kit/theme.h"
#include "ui/kit/translations.h"
#include "ui/window/mainwindow.h"

#include <QApplication>
#include <QCommandLineParser>

using namespace Podhatch;
using namespace Qt::StringLiterals;

namespace {

// Runs before there is a QApplication, so that --help and a mistyped flag need no display.
std::pair<Workspace::Options, StartPlace> readCommandLine(int argc, char **argv)
{
    const QCoreApplication early(argc, argv);
    installTranslations(QLocale());
    QCommandLineParser parser;
    parser.setApplicationDescription(Tr::tr("A desktop console for Kubernetes pods."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions({
        {u"kubeconfig"_s, Tr::tr("Use this kubeconfig alone."), u"FILE"_s},
        {u"context"_s, Tr::tr("Start in this context."), u"NAME"_s},
        {{u"n"_s, u"namespace"_s}, Tr::tr("Start in this namespace."), u"NAMESPACE"_s},
        {{u"A"_s, u"all-namespaces"_s}, Tr::tr("Start with the pods of all namespaces.")},
        {u"proxy-profile"_s, Tr::tr("Use this proxy profile, whatever is assigned."), u"NAME"_s},
        {u"shell"_s, Tr::tr("Open a shell in this pod."), u"POD"_s},
        {u"files"_s, Tr::tr("Open this pod's files."), u"POD"_s},
        {u"logs"_s, Tr::tr("Follow this pod's logs."), u"POD"_s},
    });
    parser.process(early);
    StartPlace start{parser.value(u"context"_s), parser.value(u"namespace"_s), parser.isSet(u"all-namespaces"_s)};
    int tools = 0;
    for (const auto &[flag, tool] :
         {std::pair(u"shell"_s, Tool::Shell), {u"files"_s, Tool::Files}, {u"logs"_s, Tool::Logs}}) {
        if (parser.isSet(flag)) {
            start.pod = parser.value(flag);
            start.tool = tool;
            ++tools;
        }
    }
    if (!parser.positionalArguments().isEmpty() || tools > 1)
        parser.showHelp(1);
    return {{Settings::defaultFolder(), parser.value(u"kubeconfig"_s), parser.value(u"proxy-profile"_s),
             PluginHost::Console::Provided},
            start};
}

} // namespace

int main(int argc, char *argv[])
{
    const QProcessEnvironment inherited = QProcessEnvironment::systemEnvironment();
    qunsetenv("PODHATCH_PROXY_PASSWORD"); // The browser and the editors that the window starts must not get it.
    QCoreApplication::setApplicationName(u"podhatch"_s);
    QCoreApplication::setApplicationVersion(QStringLiteral(PODHATCH_VERSION));
    const auto [options, start] = readCommandLine(argc, argv);
    const QApplication application(argc, argv);
    QApplication::setDesktopFileName(u"podhatch"_s);
    installStyle();
    installTranslations(QLocale());
    dropQtNetworkWarnings();

    Workspace workspace(options);
    workspace.kubeConfigs().setWatching(true);
    workspace.settings().followFile();
    // The kubeconfig is read while the window is being built.
    Job<QProcessEnvironment> *recovery =
        startedFromLauncher() ? recoverLoginEnvironment(inherited, std::chrono::seconds(5), &workspace) : nullptr;
    if (!recovery)
        workspace.start(inherited);
    MainWindow window(workspace, start);
    if (recovery) {
        recovery->then([&](const Result<QProcessEnvironment> &recovered) {
            if (!recovered)
                window.warn(recovered.error());
            workspace.start(recovered ? *recovered : inherited);
        });
    }
    window.show();
    return QApplication::exec();
}
