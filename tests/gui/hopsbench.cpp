#include "core/exec/execstream.h"
#include "tests/support/lab.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Not a test: tests/bench/hops.py runs it. Only a program that goes on, as the window does, has a login to use again.
class HopsBench : public QObject
{
    Q_OBJECT

private slots:
    void furtherExec()
    {
        constexpr int rounds = 31;
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        Lab::assignProxy(*workspace, {}, u"ssh://gate"_s, [](ProxyProfile &profile) {
            profile.sshConfigFile = qEnvironmentVariable("PODHATCH_BENCH_SSH");
        });
        const ClusterPtr cluster = clusterOf(*workspace);
        QVERIFY_OK(Lab::exec(cluster, u"gnu"_s, {"true"}));
        QList<qint64> ours;
        QList<qint64> peer;
        for (int round = 0; round < rounds; ++round) {
            QElapsedTimer clock;
            clock.start();
            bool hasEnded = false;
            QEventLoop loop; // The tests' own waits look only now and then.
            runToEnd(cluster, {{u"default"_s, u"gnu"_s, {}}, {"true"}}, &loop)
                ->then([&](const Result<ExecOutcome> &outcome) {
                    hasEnded = outcome && outcome->status == 0;
                    loop.quit();
                });
            loop.exec();
            ours.append(clock.nsecsElapsed());
            QVERIFY(hasEnded);
            clock.start();
            QCOMPARE(QProcess::execute(u"kubectl"_s,
                                       {u"--kubeconfig"_s, qEnvironmentVariable("PODHATCH_BENCH_PEER"),
                                        "--cache-dir="_L1 + sandbox.path(), u"exec"_s, u"gnu"_s, u"--"_s, u"true"_s}),
                     0);
            peer.append(clock.nsecsElapsed());
        }
        for (const auto &[name, times] : {std::pair("ours", &ours), std::pair("peer", &peer)}) {
            std::ranges::sort(*times);
            QTextStream(stdout) << "FIGURE " << name << ' ' << double(times->at(rounds / 2)) / 1e9 << Qt::endl;
        }
    }
};

const Suite<HopsBench> hopsBenchSuite;

} // namespace Podhatch

#include "hopsbench.moc"
