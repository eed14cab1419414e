#include "tests/gui/waylandwindow.h"

#include "core/mount/mount.h"
#include "ui/commands/commandids.h"
#include "ui/features/files/filepane.h"
#include "ui/kit/theme.h"
#include "ui/window/mainwindow.h"

#include <QApplication>
#include <QScreen>
#include <QSocketNotifier>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

int runWaylandWindow(int argc, char **argv)
{
    const QByteArray folder = argc > 2 ? argv[2] : "/";
    qputenv("QT_QPA_PLATFORM", "wayland");
    const QApplication application(argc, argv);
    installStyle();
    Workspace workspace({});
    workspace.start(QProcessEnvironment::systemEnvironment());
    MainWindow window(workspace, {{}, {}, false, u"gnu"_s, CommandId::files});
    window.show();

    QStringList before;
    QTimer looks;
    looks.callOnTimeout([&] {
        auto *pane = window.findChild<FilePane *>(u"podPane"_s);
        if (!pane || pane->folder().isEmpty() || window.size() != window.screen()->size())
            return;
        if (pane->wantedFolder() != folder)
            pane->browse(folder);
        if (pane->folder() != folder)
            return;
        FileView &view = pane->view();
        if (view.selectedCount() == 0)
            view.selectAll();
        const QPoint row = view.viewport()->mapTo(&window, view.visualRect(pane->model().index(0, 0)).center());
        QStringList seen{u"row %1 %2"_s.arg(row.x()).arg(row.y())};
        if (const Mount *mount = window.findChild<Mount *>(); mount && mount->state() == Mount::State::Mounted)
            seen.append(u"mounted"_s);
        for (const ActivityRow *activity : window.findChildren<ActivityRow *>())
            seen.append("status "_L1 + activity->status());
        if (std::exchange(before, seen) != seen)
            QTextStream(stdout) << seen.join(u'\n') << Qt::endl;
    });
    looks.start(50);

    // It ends with its input, so that it unmounts.
    const QSocketNotifier input(0, QSocketNotifier::Read);
    QObject::connect(&input, &QSocketNotifier::activated, &window, [] { QCoreApplication::exit(); });
    return QApplication::exec();
}

} // namespace Podhatch
