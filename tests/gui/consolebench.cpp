#include "tests/gui/figures.h"
#include "tests/gui/user.h"
#include "tests/support/lab.h"
#include "tests/support/suite.h"
#include "ui/features/logs/logtab.h"
#include "ui/features/logs/logview.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace Podhatch {

// tests/bench/console.py fills the cluster, or serves a recording, before it runs these.
class ConsoleBench : public QObject
{
    Q_OBJECT

private slots:
    void churn()
    {
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, true});
        auto *table = user.see<ResourceTable>("resourceTable");
        QVERIFY(
            QTest::qWaitFor([table] { return table->rows().state().phase == WatchState::Phase::Live; }, 4 * patience));
        User::click(table->viewport()->mapToGlobal(QPoint(100, 60)));
        table->verticalScrollBar()->setValue(5000);
        auto *filter = user.see<QLineEdit>("resourceFilter");
        const QStringList filters{
            u"s"_s, u"se"_s, u"service-1"_s, {}, u"tier=backend"_s, u"status:running"_s, u"!team-3 pend"_s, {}};
        const StallMeter stall;
        for (int step = 0; step < 96; ++step) {
            if (step % 2 == 0)
                filter->setText(filters.at(step / 2 % filters.size()));
            else
                table->sortByColumn(step / 2 % 6, Qt::SortOrder(step / 12 % 2));
            QTest::qWait(200);
        }
        printFigure("stall", stall.seconds());
        printFigure("busy", stall.busySeconds());
        QVERIFY(table->rows().totalCount() >= 20'000);
    }

    void millionLines()
    {
        const Lab::OwnPod pod(
            u"gnu"_s,
            u"command: [sh, -c, 'seq -f \"level=info msg=\\\"request served\\\" method=GET path=/api/v1/orders status=200 duration=12ms id=%07.0f\" 1000000; sleep 999']"_s);
        QVERIFY(QTest::qWaitFor(
            [&pod] {
                return Lab::kubectl({u"logs"_s, pod.name, u"--tail=1"_s}).out.contains("id=1000000");
            },
            4 * patience));
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, false, pod.name, CommandId::logs});
        auto *view = user.see<LogView>("logView");
        const LogDocument &document = user.see<LogTab>("logTab")->document();
        const double before = residentMegabytes("VmRSS");
        user.choose("logRange", u"Everything"_s);
        const StallMeter stall;
        QVERIFY(QTest::qWaitFor([&document] { return document.rowCount() == 1'000'000; }, 4 * patience));
        for (int step = 0; step < 200; ++step) {
            view->setWrapping(step >= 100);
            view->verticalScrollBar()->setValue(step * 4999);
            QTest::qWait(10);
        }
        auto *search = user.see<LogTab>("logTab")->findChild<FindBar *>();
        search->open(u"id=0000007"_s);
        QElapsedTimer timer;
        timer.start();
        search->find(FindBar::Step::Here);
        QVERIFY(QTest::qWaitFor([view] { return view->match() == 6; }, patience));
        printFigure("search", double(timer.elapsed()) / 1000);
        user.see<QLineEdit>("logFilter")->setText(u"served !7"_s);
        QVERIFY(QTest::qWaitFor([&document] { return !document.isFiltering(); }, patience));
        printFigure("stall", stall.seconds());
        printFigure("text", double(document.buffer().at(0).text.size() + 1));
        printFigure("growth", residentMegabytes("VmHWM") - before);
    }

    // tests/bench/loglines.py makes the pod, and compares the time and the matches with jq's.
    void jsonFilter()
    {
        const qint64 lines = qEnvironmentVariableIntValue("PODHATCH_BENCH_LINES");
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, false, qEnvironmentVariable("PODHATCH_BENCH_POD"), CommandId::logs});
        user.see("logView");
        const LogDocument &document = user.see<LogTab>("logTab")->document();
        auto *filter = user.see<QLineEdit>("logFilter");
        user.choose("logRange", u"Everything"_s);
        const StallMeter stall;
        QVERIFY(QTest::qWaitFor([&] { return document.rowCount() == lines; }, 8 * patience));
        QList<double> times;
        for (int round = 0; round < 5; ++round) {
            filter->clear();
            QTRY_VERIFY_WITH_TIMEOUT(!user.textOf("logSummary").contains("match"_L1), patience);
            QElapsedTimer timer;
            timer.start();
            filter->setText(u"status=500"_s);
            QVERIFY(QTest::qWaitFor([&document] { return !document.isFiltering(); }, 4 * patience));
            times.append(double(timer.elapsed()) / 1000);
            QTRY_SHOWS(user, "logSummary", "match"_L1);
        }
        std::ranges::sort(times);
        printFigure("filter", times.at(2));
        printFigure("matches", double(document.rowCount()));
        printFigure("stall", stall.seconds());
        printFigure("busy", stall.busySeconds());
    }
};

const Suite<ConsoleBench> consoleBench;

} // namespace Podhatch

#include "consolebench.moc"
