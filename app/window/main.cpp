#include "app/window/commandline.h"
#include "core/base/log.h"
#include "core/platform/fuse/mountpoint.h"
#include "core/platform/loginshell.h"
#include "core/threads/threads.h"
#include "core/transport/qtwarnings.h"
#include "ui/kit/theme.h"
#include "ui/kit/translations.h"
#include "ui/window/mainwindow.h"

#include <QApplication>

using namespace Podhatch;
using namespace Qt::StringLiterals;

int main(int argc, char *argv[])
{
    const QProcessEnvironment inherited = QProcessEnvironment::systemEnvironment();
    qunsetenv("PODHATCH_PROXY_PASSWORD"); // The browser and the editors that the window starts must not get it.
    QCoreApplication::setApplicationName(u"podhatch"_s);
    QCoreApplication::setApplicationVersion(QStringLiteral(PODHATCH_VERSION));
    const std::variant<WindowLaunch, int> asked = readCommandLine(argc, argv);
    if (const int *status = std::get_if<int>(&asked))
        return *status;
    const auto &[options, start, verbosity] = std::get<WindowLaunch>(asked);
    const QApplication application(argc, argv);
    QApplication::setDesktopFileName(u"podhatch"_s);
    installStyle();
    installTranslations(QLocale());
    dropQtNetworkWarnings();
    Log::start(verbosity);

    Worker::start(std::make_shared<Worker>(), Fuse::clearDeadMounts);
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
