#include "core/config/loginshell.h"
#include "core/net/qtwarnings.h"
#include "ui/common/theme.h"
#include "ui/common/translations.h"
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
    QCommandLineParser parser;
    parser.setApplicationDescription(u"A desktop console for Kubernetes pods."_s);
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions({
        {u"kubeconfig"_s, u"Use this kubeconfig alone."_s, u"FILE"_s},
        {u"context"_s, u"Start in this context."_s, u"NAME"_s},
        {{u"n"_s, u"namespace"_s}, u"Start in this namespace."_s, u"NAMESPACE"_s},
        {{u"A"_s, u"all-namespaces"_s}, u"Start with the pods of all namespaces."_s},
        {u"proxy-profile"_s, u"Use this proxy profile, whatever is assigned."_s, u"NAME"_s},
        {u"shell"_s, u"Open a shell in this pod."_s, u"POD"_s},
        {u"files"_s, u"Open this pod's files."_s, u"POD"_s},
        {u"logs"_s, u"Follow this pod's logs."_s, u"POD"_s},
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
    const QProcessEnvironment inherited = QProcessEnvironment::systemEnvironment();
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
