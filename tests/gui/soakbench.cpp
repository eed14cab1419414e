#include "core/files/localfilesystem.h"
#include "core/terminal/screen.h"
#include "tests/gui/figures.h"
#include "tests/gui/user.h"
#include "tests/gui/workload.h"
#include "tests/support/suite.h"
#include "ui/features/logs/logtab.h"
#include "ui/screen/terminalview.h"

#include <QDir>
#include <QRandomGenerator>

#include <deque>
#include <malloc.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Samples = std::array<QList<double>, 3>; // From each third of the time.

// Prints the median of each third, and returns how far the last is above the lower of the other two.
double growthOf(const char *name, Samples samples)
{
    QList<double> medians;
    for (QList<double> &third : samples) {
        std::ranges::sort(third);
        printFigure(name, medians.emplaceBack(third.value(third.size() / 2)));
    }
    return medians[2] - std::min(medians[0], medians[1]);
}

} // namespace

// What scripts/soak runs: a busy window under random faults.
class SoakBench : public QObject
{
    Q_OBJECT

private slots:
    void soak()
    {
        const CountingPod pod;
        Lab::BadLink link(
            {u"--mbit=16"_s, u"--delay-ms=5"_s, u"--cut-after=6000000"_s, u"--seed=1"_s, u"--lifetime=86400"_s});
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, link.proxyUrl());
        sandbox.set(u"PODHATCH_TIMEOUT"_s, u"8"_s);
        const User user(sandbox);
        user.see("resourceTable");
        const QStringList contexts{u"hidden"_s, u"operator"_s, u"gateway"_s, u"v4"_s};
        const auto cluster = [&](qsizetype number) {
            return clusterOf(*user.workspace, contexts[number % contexts.size()]);
        };
        auto *desk = user.window.findChild<Desk *>();
        std::deque<PortForward> forwards;
        for (int i = 0; i < 20; ++i) {
            desk->run(CommandId::shell, Subject::of({pod.object(cluster(i))}, u"main"_s));
            desk->run(CommandId::logs, Subject::of({pod.object(cluster(i))}));
            if (i < 5)
                forwards.emplace_back(ForwardRequest{pod.object(cluster(i)), u"7"_s});
        }

        // A scrollback grows until it is full, which would hide a leak.
        auto *tabs = user.window.findChild<QTabWidget *>("toolTabs");
        for (int i = 0; i < tabs->count(); ++i) {
            tabs->setCurrentIndex(i);
            QTest::qWait(50);
            if (auto *view = tabs->currentWidget()->findChild<TerminalView *>()) {
                QTest::keyClicks(view, u"seq %1"_s.arg(Screen::scrollbackLimit + 200));
                QTest::keyClick(view, Qt::Key_Return);
                QTRY_VERIFY_WITH_TIMEOUT(view->terminal().firstLine() > 0, patience);
            }
        }

        QRandomGenerator random(1);
        QMap<QByteArray, int> counts;
        QTimer faults;
        faults.callOnTimeout([&] {
            ++counts["faults"];
            if (random.bounded(4) == 0) {
                link.silence();
            } else {
                Lab::control("stop squid");
                QTimer::singleShot(random.bounded(4000), [] { Lab::control("start squid"); });
            }
            faults.start(random.bounded(20'000, 90'000));
        });
        faults.start(30'000);

        const qint64 length = qEnvironmentVariable("PODHATCH_TEST_SOAK", u"30"_s).toLongLong() * 60'000;
        Samples resident;
        Samples allocated;
        Samples descriptors;
        QElapsedTimer clock;
        for (clock.start(); clock.elapsed() < length; ++counts["rounds"]) {
            const auto third = size_t(clock.elapsed() * 3 / length % 3);
            const struct mallinfo2 heap = mallinfo2();
            resident.at(third).append(residentMegabytes("VmRSS"));
            allocated.at(third).append(double(heap.uordblks + heap.hblkhd) / 1e6);
            descriptors.at(third).append(
                double(QDir(u"/proc/self/fd"_s).entryList(QDir::AllEntries | QDir::System).size()));
            user.window.findChild<Explorer *>()->showContext(
                *user.workspace->kubeConfigs().config().select(contexts[random.bounded(4)]));
            tabs->setCurrentIndex(random.bounded(40));
            for (QWidget *pane : user.window.findChildren<QWidget *>("shellPane")) {
                auto *retry = pane->findChild<QAbstractButton *>("retryButton");
                if (retry && retry->isVisibleTo(pane)) {
                    retry->click();
                    ++counts["shellsReopened"];
                } else {
                    QTest::keyClicks(pane->findChild<TerminalView *>(), u"seq 100"_s);
                    QTest::keyClick(pane->findChild<TerminalView *>(), Qt::Key_Return);
                }
            }
            // A cut may shorten an echo, and nothing may alter it.
            const QByteArray bytes = randomBytes(random.bounded(1, 3'000'000), random.generate());
            const QByteArray echo =
                echoOf(bytes.left(200'000), forwards[size_t(random.bounded(5))].status().localPort, 10'000);
            QVERIFY(bytes.startsWith(echo));
            ++counts[echo == bytes.left(200'000) ? "echoesWhole" : "echoesCut"];

            const FileSystemPtr local = std::make_shared<LocalFileSystem>();
            const FileSystemPtr remote = Lab::filesOf(cluster(random.bounded(4)), pod.name);
            // A copy that starts while the proxy is down says so at once, and its user starts it again.
            const auto copy = [&counts](const CopyRequest &request) {
                CopyResult result = Lab::copy(request);
                for (int tries = 0; tries < 10 && result.error && result.error->isTransient()
                                    && !result.error->message.contains("in a row"_L1);
                     ++tries) {
                    ++counts["copiesStartedAgain"];
                    QTest::qWait(2000);
                    result = Lab::copy(request);
                }
                return result;
            };
            QVERIFY_WHOLE(copy({local, {sandbox.write(u"up"_s, bytes).toUtf8()}, remote, "/tmp/file"}));
            QVERIFY_WHOLE(copy({remote, {"/tmp/file"}, local, sandbox.path(u"down"_s).toUtf8()}));
            QVERIFY(contentOf(sandbox.path(u"down"_s)) == bytes);
        }
        faults.stop();

        const qint64 written = Lab::kubectl({u"logs"_s, pod.name, u"--tail=1"_s}).out.trimmed().toLongLong();
        QCOMPARE(user.window.findChildren<LogTab *>().size(), 20);
        for (const LogTab *tab : user.window.findChildren<LogTab *>())
            QTRY_VERIFY_WITH_TIMEOUT(countedTo(tab->document()) > written, 180'000);
        for (const auto &[name, count] : counts.asKeyValueRange())
            printFigure(name, count);
        printFigure("logLines", double(written));
        // The logs are meant to grow: 20 tabs keep each line, at about 20 bytes, in lists that double.
        const double logMegabytes = double(written) * 20 * 20 * 2 * 2 / 3 / 1e6;
        const double residentGrowth = growthOf("megabytes", resident);
        const double allocatedGrowth = growthOf("allocatedMegabytes", allocated);
        const double descriptorGrowth = growthOf("descriptors", descriptors);
        QCOMPARE_LT(residentGrowth, logMegabytes + 6);
        QCOMPARE_LT(allocatedGrowth, logMegabytes + 4);
        QCOMPARE_LT(descriptorGrowth, 16);
    }
};

const Suite<SoakBench> soakBench;

} // namespace Podhatch

#include "soakbench.moc"
