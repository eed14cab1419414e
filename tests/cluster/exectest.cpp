#include "core/base/text.h"
#include "core/exec/execstream.h"
#include "tests/support/lab.h"

#include <QSignalSpy>

using namespace Qt::StringLiterals;

namespace Podhatch {

class ExecTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsTheStreamsApartAndReturnsTheStatus()
    {
        const Outcome outcome = Sandbox().cli(
            {u"exec"_s, u"gnu"_s, u"--"_s, u"sh"_s, u"-c"_s, u"echo out; echo err >&2; exit 42"_s, u"--help"_s});
        QCOMPARE(outcome.out, QByteArray("out\n"));
        QCOMPARE(outcome.err, u"err\n"_s);
        QCOMPARE(outcome.status, 42);
    }

    void passesBinaryInputAndItsEnd()
    {
        const QByteArray input = randomBytes(8 << 20);
        const Outcome outcome = Sandbox().cli({u"exec"_s, u"-i"_s, u"gnu"_s, u"--"_s, u"md5sum"_s}, input);
        QCOMPARE(outcome.out.left(32), QCryptographicHash::hash(input, QCryptographicHash::Md5).toHex());
    }

    void choosesTheContainer()
    {
        const Sandbox sandbox;
        const QStringList role{u"--"_s, u"sh"_s, u"-c"_s, u"echo $ROLE"_s};
        QCOMPARE(sandbox.cli(QStringList{u"exec"_s, u"web"_s} + role).out, QByteArray("app\n"));
        QCOMPARE(sandbox.cli(QStringList{u"-c"_s, u"sidecar"_s, u"exec"_s, u"pod/web"_s} + role).out,
                 QByteArray("sidecar\n"));
        QVERIFY_CONTAINS(sandbox.cli(QStringList{u"exec"_s, u"web"_s, u"-c=db"_s} + role).err,
                         "It has: sidecar, app"_L1);
    }

    void namesWhatIsMissing()
    {
        const Sandbox sandbox;
        const Lab::PendingPod pending;
        const auto error = [&sandbox](const QString &pod) {
            return sandbox.cli({u"exec"_s, pod, u"--"_s, u"sh"_s}).err;
        };
        QVERIFY_CONTAINS(error(u"distroless"_s), "has no program \"sh\""_L1);
        QVERIFY_CONTAINS(error(u"absent"_s), "pods \"absent\" not found"_L1);
        QVERIFY_CONTAINS(error(pending.name), "is not running"_L1);
    }

    void aStoppedConsumerHoldsTheSenderBackAndLosesNothing()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = clusterOf(*workspace, u"proxied"_s);
        const QString flag = Lab::freshFolderIn(u"gnu"_s) + "/sent"_L1;
        constexpr qint64 size = 200'000'000;
        ExecStream stream(
            cluster, {{u"default"_s, u"gnu"_s, {}},
                      {"sh", "-c", "head -c $0 /dev/zero; touch $1; read ack", QByteArray::number(size), flag.toUtf8()},
                      true});
        qint64 received = 0;
        connect(&stream, &ExecStream::output, this, [&received](const QByteArray &bytes) { received += bytes.size(); });
        const QSignalSpy exited(&stream, &ExecStream::exited);
        stream.setPaused(true);

        QTest::qWait(6500); // Longer than QWebSocket's own patience with half a frame.
        QCOMPARE(Lab::exec(cluster, u"gnu"_s, {"test", "-e", flag.toUtf8()})->status, 1);
        QCOMPARE(received, 0);
        stream.setPaused(false);
        QTRY_COMPARE_WITH_TIMEOUT(received, size, 2 * patience);
        stream.write("\n");
        QTRY_COMPARE_WITH_TIMEOUT(exited.size(), 1, patience);
    }

    void aSlowReaderGetsTheEndOfTheOutput()
    {
        Sandbox sandbox;
        const Lab::BadLink link({u"--mbit=20"_s, u"--delay-ms=25"_s});
        sandbox.set(u"HTTPS_PROXY"_s, link.proxyUrl());
        const Outcome outcome = sandbox.cli({u"exec"_s, u"gnu"_s, u"--"_s, u"head"_s, u"-c40000000"_s, u"/dev/zero"_s});
        QCOMPARE(outcome.out.size(), 40'000'000);
        QCOMPARE(outcome.status, 0);
    }

    void pingsOutlastAProxyThatDropsIdleConnections()
    {
        const Lab::BadLink link({u"--idle=7"_s});
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        Lab::assignProxy(*workspace, u"v4"_s, link.proxyUrl());
        const Result<Outcome> outcome =
            Lab::exec(clusterOf(*workspace, u"v4"_s), u"gnu"_s, {"sh", "-c", "sleep 9; echo awake"});
        QVERIFY_OK(outcome);
        QCOMPARE(outcome->out, QByteArray("awake\n"));
    }

    void aCutConnectionIsNotAnExit()
    {
        const Lab::BadLink link({u"--cut-after=100000"_s});
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        Lab::assignProxy(*workspace, {}, link.proxyUrl());
        const Result<Outcome> outcome =
            Lab::exec(clusterOf(*workspace), u"gnu"_s, {"head", "-c", "200000", "/dev/zero"});
        QVERIFY(!outcome);
        QCOMPARE(outcome.error().kind, Error::Kind::ConnectionLost);
    }

    // The last bytes arrive while every buffer on the way is full. Where they land in those differs with the size.
    void aFullConsumerGetsTheLastBytes()
    {
        const Sandbox sandbox;
        const Outcome outcome = sandbox.run(u"sh"_s, {u"-c"_s, uR"(for size in $(seq 3000000 23000 3500000); do
            "$0" exec -i gnu -- head -c $size /dev/zero </dev/null | dd bs=512 status=none | { sleep 2; wc -c; } &
            done | sort -n; wait)"_s,
                                                      Sandbox::cliProgram()});
        QCOMPARE(outcome.err, QString());
        QCOMPARE(outcome.out, sandbox.shell("seq 3000000 23000 3500000"));
    }

    void aSlowReaderGetsTheEndAfterGivingInput_data()
    {
        QTest::addColumn<bool>("mayUseSpdy");
        QTest::addColumn<QStringList>("faults");
        const QStringList slow{u"--mbit=12"_s, u"--delay-ms=25"_s};
        QTest::newRow("SPDY") << true << slow;
        QTest::newRow("SPDY, a stall near the end") << true << QStringList{u"--stall-after=9000000"_s, u"--stall=11"_s};
        QTest::newRow("only WebSockets") << false << slow;
    }

    void aSlowReaderGetsTheEndAfterGivingInput()
    {
        QFETCH(bool, mayUseSpdy);
        QFETCH(QStringList, faults);
        Sandbox sandbox;
        if (!mayUseSpdy && !serverHasV5())
            QSKIP("With neither SPDY nor v5, nothing can end a command's input.");
        if (!mayUseSpdy)
            allowOnlyWebSockets(sandbox);
        const Lab::BadLink link(faults);
        sandbox.set(u"HTTPS_PROXY"_s, link.proxyUrl());
        const Outcome outcome = sandbox.cli({u"exec"_s, u"-i"_s, u"gnu"_s, u"--"_s, u"sh"_s},
                                            "head -c 15000000 /dev/zero; printf 'done\\037' >&2; exit 3\n");
        QVERIFY2(outcome.err.endsWith(u"done\037"_s), qPrintable(outcome.err));
        QCOMPARE(outcome.out.size(), 15'000'000);
        QCOMPARE(outcome.status, 3);
        QVERIFY(!Lab::inPod(u"gnu"_s, u"cat /proc/[0-9]*/cmdline"_s)
                     .contains("sleep\0"
                               "600"_ba));
    }

    void aCommandWithInputSeesAndGivesWhatItDoesUnderKubectl()
    {
        const Sandbox sandbox;
        const QString odd = "odd-"_L1 + QLatin1String(randomToken(3));
        Lab::kubectl({u"create"_s, u"configmap"_s, odd, u"--from-literal=spring.profiles.active=a b"_s});
        const auto cleanUp = qScopeGuard([&odd] { Lab::kubectl({u"delete"_s, u"configmap"_s, odd}); });
        const Lab::OwnPod pod(u"gnu"_s, u"envFrom: [{configMapRef: {name: %1}}]"_s.arg(odd));
        Sandbox overWebSockets;
        if (serverHasV5())
            allowOnlyWebSockets(overWebSockets);

        const auto compare = [&](const Sandbox &ours, const QString &where, const QStringList &command) {
            const QStringList arguments = QStringList{u"exec"_s, u"-i"_s, where, u"--"_s} + command;
            const auto sorted = [](const QByteArray &output) {
                QByteArrayList lines = output.split('\n');
                std::ranges::sort(lines);
                return lines;
            };
            const Outcome wanted = sandbox.run(Lab::path(u"bin/kubectl"_s), arguments);
            const Outcome got = ours.cli(arguments);
            QCOMPARE(sorted(got.out), sorted(wanted.out));
            QCOMPARE(got.status, wanted.status);
            QVERIFY2(!got.err.contains("sh:"_L1) && !got.err.contains("Killed"_L1), qPrintable(got.err));
        };
        for (const Sandbox *ours : {&sandbox, &std::as_const(overWebSockets)}) {
            compare(*ours, pod.name, {u"env"_s});
            for (const QStringList &command : QList<QStringList>{{u"env"_s},
                                                                 {u"absent"_s},
                                                                 {u"/etc/passwd"_s},
                                                                 {u"echo"_s, u"a\\nb"_s, QString(), u"$c"_s},
                                                                 {u"sh"_s, u"-c"_s, u"kill -KILL $$"_s}})
                compare(*ours, u"gnu"_s, command);
        }
        compare(sandbox, pod.name, {u"grep"_s, u"-E"_s, u"^(PPid|SigIgn|SigBlk)"_s, u"/proc/self/status"_s});
    }

    void inputReachesAContainerWithoutSh()
    {
        const Lab::OwnPod pod(u"gnu"_s);
        Lab::inPod(pod.name, u"rm /bin/sh"_s);
        QCOMPARE(Sandbox().cli({u"exec"_s, u"-i"_s, pod.name, u"--"_s, u"cat"_s}, "all of it").out,
                 QByteArray("all of it"));
    }

    void theCommandLineRestoresTheTerminal()
    {
        const Sandbox sandbox;
        const QString inner =
            sandbox.script(u"inner"_s, "stty rows 33 cols 99; before=$(stty -g)\n\"" + Sandbox::cliProgram().toUtf8()
                                           + "\" exec -it gnu -- sh -c 'until stty size | grep 99; do :; done; exit "
                                             "5'\necho \"status $?\"; [ $before = $(stty -g) ] && echo restored");
        const Outcome outcome = finish(*sandbox.start(u"script"_s, {u"-qec"_s, inner, u"/dev/null"_s}));
        QCOMPARE(outcome.out, QByteArray("33 99\r\nstatus 5\r\nrestored\r\n"));
    }

private:
    // SPDY needs the verb "create".
    static bool serverHasV5() { return !qgetenv("LAB_APISERVER_FLAGS").contains("WebsocketRequests=false"); }

    static void allowOnlyWebSockets(Sandbox &sandbox)
    {
        Lab::kubectl({u"create"_s, u"role"_s, u"getter"_s, u"--verb=get"_s, u"--resource=pods,pods/exec"_s});
        Lab::kubectl({u"create"_s, u"rolebinding"_s, u"getter"_s, u"--role=getter"_s, u"--user=getter"_s});
        Lab::useKubeConfig(sandbox, u"API"_s, u"token: admin-token, as: getter"_s);
    }
};

const Suite<ExecTest> execSuite;

} // namespace Podhatch

#include "exectest.moc"
