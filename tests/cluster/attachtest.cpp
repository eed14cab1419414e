#include "tests/support/lab.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// podhatch-cli attach.
class AttachTest : public QObject
{
    Q_OBJECT

private slots:
    void inputReachesTheMainProcessAndLeavingDoesNotEndIt()
    {
        const Lab::OwnPod pod(u"busybox"_s,
                              u"stdin: true, command: [sh, -c, 'while read word; do echo $((n += 1)) $word; done']"_s);
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        const Sandbox plain;
        int count = 0;
        // The gateway passes no SPDY.
        for (const QString &context : {u"hidden"_s, u"operator"_s, u"gateway"_s}) {
            const Sandbox &own = context == "hidden"_L1 ? sandbox : plain;
            const auto attach =
                own.start(Sandbox::cliProgram(), {u"--context"_s, context, u"attach"_s, u"-it"_s, pod.name});
            attach->write(context.toUtf8() + '\n');
            const QByteArray answer = u"%1 %2\n"_s.arg(++count).arg(context).toUtf8();
            QTRY_COMPARE_WITH_TIMEOUT(attach->peek(100), answer, patience);
            attach->closeWriteChannel();
            const Outcome outcome = finish(*attach);
            QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
            QVERIFY_CONTAINS(outcome.err, "has no terminal"_L1);
        }
    }

    void aTerminalIsPassedOn()
    {
        const Lab::OwnPod pod(u"gnu"_s, u"stdin: true, tty: true, command: [sh]"_s);
        const Sandbox sandbox;
        const QString inner = sandbox.script(
            u"inner"_s, u"stty rows 33 cols 99; \"%1\" attach -it %2"_s.arg(Sandbox::cliProgram(), pod.name).toUtf8());
        const auto terminal = sandbox.start(u"script"_s, {u"-qec"_s, inner, u"/dev/null"_s});
        QTRY_VERIFY_WITH_TIMEOUT(terminal->peek(4096).contains("press Enter"), patience);
        terminal->write("until [ \"$(stty size)\" = '33 99' ]; do sleep 0.1; done; echo $((6 * 7))-fits\n");
        QTRY_VERIFY_WITH_TIMEOUT(terminal->peek(4096).contains("42-fits"), patience);
        terminal->write("exit\n");
        QCOMPARE(finish(*terminal).status, 0);
    }

    void theDefaultContainersOutputNeedsNoInput()
    {
        const Sandbox sandbox;
        const auto attach = sandbox.start(Sandbox::cliProgram(), {u"attach"_s, u"-i"_s, u"web"_s});
        QTRY_VERIFY_WITH_TIMEOUT(attach->peek(4096).contains("UTC"), patience);
        attach->kill();
        QVERIFY_CONTAINS(finish(*attach).err, "web/app takes no input"_L1);
    }

    void refusalsNameTheCause()
    {
        const Sandbox sandbox;
        const auto refusalOf = [&sandbox](const QString &line) { return sandbox.cli(line.split(u' ')).err; };
        QVERIFY_CONTAINS(refusalOf(u"attach web -c none"_s), "It has: sidecar, app."_L1);
        QVERIFY_CONTAINS(refusalOf(u"attach web -- sh"_s), "attach takes one pod"_L1);
        QVERIFY_CONTAINS(refusalOf(u"--context viewer attach web"_s), "pods/attach"_L1);
    }
};

const Suite<AttachTest> attachSuite;

} // namespace Podhatch

#include "attachtest.moc"
