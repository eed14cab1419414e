#include "tests/gui/waylandwindow.h"
#include "tests/gui/xserver.h"
#include "tests/support/suite.h"
#include "ui/kit/theme.h"

#include <QApplication>
#include <QDrag>
#include <QLabel>
#include <QMimeData>

namespace {

// Stands in for a file manager: another program, from which one file can be dragged. Like the real
// ones, it proposes a move, and deletes the file if the drop agrees.
class Desktop : public QLabel
{
public:
    using QLabel::QLabel;

protected:
    void mouseMoveEvent(QMouseEvent *) override
    {
        auto *drag = new QDrag(this);
        drag->setMimeData(new QMimeData);
        drag->mimeData()->setUrls({QUrl::fromLocalFile(text())});
        if (drag->exec(Qt::CopyAction | Qt::MoveAction, Qt::MoveAction) == Qt::MoveAction)
            QFile::remove(text());
        QTextStream(stdout) << "ended" << Qt::endl;
    }

    void paintEvent(QPaintEvent *event) override
    {
        QLabel::paintEvent(event);
        QTextStream(stdout) << "shown" << Qt::endl;
    }
};

} // namespace

int main(int argc, char *argv[])
{
    if (argc > 1 && qstrcmp(argv[1], "--wayland") == 0)
        return Podhatch::runWaylandWindow(argc, argv);
    qputenv("QT_QPA_PLATFORM", "xcb"); // Xvfb, and not the developer's own Wayland session.
    qputenv("QT_SCALE_FACTOR", qEnvironmentVariable("PODHATCH_TEST_SCALE", QStringLiteral("1")).toLatin1());
    QApplication::setDesktopSettingsAware(false);
    const QApplication application(argc, argv);
    QApplication::setQuitOnLastWindowClosed(false);
    Podhatch::installStyle();
    Podhatch::XServer::instance().stopKeyRepeat();
    if (QApplication::arguments().value(1) != QLatin1String("--desktop"))
        return Podhatch::runSuite(argc, argv);

    Desktop desktop(QApplication::arguments().value(2));
    desktop.setGeometry(1300, 100, 120, 80);
    desktop.show();
    return QApplication::exec();
}
