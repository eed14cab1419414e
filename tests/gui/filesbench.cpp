#include "tests/gui/figures.h"
#include "tests/gui/user.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

class FilesBench : public QObject
{
    Q_OBJECT

private slots:
    void listing_data()
    {
        QTest::addColumn<QString>("pod");
        for (const char *pod : {"gnu", "busybox"})
            QTest::newRow(pod) << pod;
    }

    void listing()
    {
        QFETCH(QString, pod);
        const QString folder = Lab::freshFolderIn(pod);
        Lab::inPod(pod, u"cd %1; seq 50000 | sed 's/.*/session-&.log/' | xargs touch"_s.arg(folder));
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, false, pod, CommandId::files});
        FilePane *pane = user.enter(u"/etc"_s);

        const StallMeter stall;
        QElapsedTimer timer;
        timer.start();
        pane->browse(folder.toUtf8());
        QVERIFY(QTest::qWaitFor([pane] { return pane->model().rowCount() == 50'000; }, patience));
        pane->repaint();
        printFigure("seconds", double(timer.elapsed()) / 1000);
        printFigure("stall", stall.seconds());
        Lab::inPod(pod, "rm -r "_L1 + folder);
    }
};

const Suite<FilesBench> filesBench;

} // namespace Podhatch

#include "filesbench.moc"
