#include "core/logs/logfeed.h"
#include "tests/support/lab.h"
#include "tests/support/suite.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

class LogsTest : public QObject
{
    Q_OBJECT

private slots:
    void printsWhatKubectlPrints()
    {
        const Lab::OwnPod pod(
            u"gnu"_s,
            u"command: [sh, -c, 'seq 5; printf \"\\377\\033[1m\\r\\n\\n\"; seq -s, 30000; echo end; sleep 999']"_s);
        const Sandbox sandbox;
        QTRY_VERIFY_WITH_TIMEOUT(sandbox.cli({u"logs"_s, pod.name}).out.endsWith("end\n"), patience);
        for (const QString &flags : {u"-c main"_s, u"--tail 1"_s, u"--tail=0"_s, u"--timestamps --since 1h"_s}) {
            const QStringList arguments = QStringList{u"logs"_s, pod.name} + flags.split(u' ');
            const Outcome ours = sandbox.cli(arguments);
            QCOMPARE(ours.status, 0);
            QVERIFY2(ours.out == Lab::kubectl(arguments).out, qPrintable(flags));
        }
        for (const auto &[flags, reason] : {std::pair(u"-p"_s, "previous terminated container"_L1),
                                            {u"-cnone"_s, "none is not valid"_L1},
                                            {u"--tail=x"_s, "takes a number"_L1}}) {
            const Outcome outcome = sandbox.cli({u"logs"_s, pod.name, flags});
            QCOMPARE(outcome.status, 1);
            QVERIFY_CONTAINS(outcome.err, reason);
        }
    }

    void followsThroughCutsWithoutGapsOrRepeatsUntilTheEnd()
    {
        const Lab::OwnPod pod(
            u"gnu"_s,
            u"command: [sh, -c, 'for i in $(seq 0 79); do seq $((i * 100 + 1)) $((i * 100 + 100)); sleep 0.1; done; printf unfinished']"_s,
            u"restartPolicy: Never"_s);
        const Lab::BadLink link({u"--cut-after=120000"_s});
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, link.proxyUrl());
        const Outcome outcome = sandbox.cli({u"--context=hidden"_s, u"logs"_s, u"-f"_s, pod.name});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QVERIFY_CONTAINS(outcome.err, "Reconnecting"_L1);
        QVERIFY(outcome.out == sandbox.shell("seq 8000") + "unfinished");
    }

    void aReaderThatFallsBehindLosesNothing()
    {
        const Lab::OwnPod pod(u"gnu"_s, u"command: [sh, -c, 'seq -f %0999.0f 60000; sleep 999']"_s);
        const Sandbox sandbox;
        QTRY_VERIFY_WITH_TIMEOUT(sandbox.cli({u"logs"_s, pod.name, u"--tail=1"_s}).out.endsWith("60000\n"), patience);
        QCOMPARE(sandbox.shell(u"'%1' logs %2 | { sleep 3; cksum; }"_s.arg(Sandbox::cliProgram(), pod.name).toUtf8()),
                 sandbox.shell("seq -f %0999.0f 60000 | cksum"));
    }

    void mergesAWorkloadAndOutlivesRestarts()
    {
        const Lab::Shop shop;
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = clusterOf(*workspace);
        QSet<int> heard;
        QList<qint64> times;
        const LogFeed storefront(cluster, {shop.object(cluster, u"deploy/storefront"_s)}, {{}, true},
                                 {true, false, true}, [&](const LogFeed::Line &line) {
                                     heard.insert(line.source);
                                     times.append(line.time);
                                 });
        QTRY_COMPARE_WITH_TIMEOUT(heard.size(), 2, patience);
        QVERIFY(std::ranges::is_sorted(times));
        shop.kubectl(u"scale deploy/storefront --replicas 3"_s);
        QTRY_COMPARE_WITH_TIMEOUT(heard.size(), 3, patience);

        const Lab::OwnPod pod(u"gnu"_s,
                              u"command: [sh, -c, 'echo up; until [ -e /tmp/stop ]; do sleep 0.1; done; echo down']"_s);
        QByteArray text;
        const LogFeed single(cluster, {ObjectRef::pod(cluster, u"default"_s, pod.name)}, {}, {true, false, true},
                             [&text](const LogFeed::Line &line) { text.append(line.text); });
        QTRY_COMPARE_WITH_TIMEOUT(text, "up\n"_ba, patience);
        Lab::inPod(pod.name, u"touch /tmp/stop"_s);
        QTRY_COMPARE_WITH_TIMEOUT(text, "up\ndown\nThe container restarted.up\n"_ba, patience);
        QCOMPARE(sandbox.cli({u"logs"_s, u"-p"_s, pod.name}).out, "up\ndown\n"_ba);
        Lab::kubectl({u"delete"_s, u"pod"_s, pod.name});
        QTRY_COMPARE_WITH_TIMEOUT(single.state(), (WatchState{WatchState::Phase::Stopped, {}}), patience);
        QVERIFY2(text.endsWith("up\nThe pod was deleted."), text);
    }
};

const Suite<LogsTest> logsSuite;

} // namespace Podhatch

#include "logstest.moc"
