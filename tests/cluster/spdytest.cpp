#include "core/files/localfilesystem.h"
#include "core/terminal/screen.h"
#include "core/terminal/shellsession.h"
#include "tests/support/lab.h"
#include "tests/support/suite.h"

#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The context "operator" has only "create" on pods/exec, so its WebSockets are refused.
class SpdyTest : public QObject
{
    Q_OBJECT

private slots:
    void runsOnceAndRemembers()
    {
        const Sandbox sandbox;
        const QString file = Lab::freshFolderIn(u"gnu"_s) + "/runs"_L1;
        for (int run = 1; run <= 2; ++run) {
            const Outcome outcome = sandbox.cli({u"--context=operator"_s, u"exec"_s, u"gnu"_s, u"--"_s, u"sh"_s,
                                                 u"-c"_s, u"echo >>$0; wc -l <$0; echo e >&2; exit 7"_s, file});
            QCOMPARE(outcome.out.trimmed().toInt(), run);
            QCOMPARE(outcome.err, u"e\n"_s);
            QCOMPARE(outcome.status, 7);
            const auto workspace = sandbox.workspace();
            QVERIFY(clusterOf(*workspace, u"operator"_s)->prefersSpdy() && !clusterOf(*workspace)->prefersSpdy());
        }
        const Outcome report = sandbox.cli({u"--context=operator"_s, u"doctor"_s, u"gnu"_s});
        QCOMPARE(report.status, 0);
        QVERIFY_CONTAINS(QString::fromUtf8(report.out).simplified(), "Streams in this context use SPDY/3.1"_L1);
    }

    void goesBackWhereOnlyWebSocketsPass()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = clusterOf(*workspace, u"v4"_s);
        cluster->setPrefersSpdy(true);
        QCOMPARE(Lab::exec(cluster, u"gnu"_s, {"echo", "hi"})->out, "hi\n"_ba);
        QVERIFY(!cluster->prefersSpdy());
    }

    void aRealDenialHasTheServersReason()
    {
        const Sandbox sandbox;
        for (const auto &[arguments, reason] :
             {std::pair(u"viewer gnu"_s, "User \"viewer\" cannot create resource \"pods/exec\""_L1),
              {u"operator none"_s, "pods \"none\" not found"_L1},
              {u"operator distroless"_s, "has no program \"true\""_L1}})
            QVERIFY_CONTAINS(sandbox.cli(u"exec --context %1 -- true"_s.arg(arguments).split(u' ')).err, reason);
    }

    void aShellResizesAndOutlastsAnIdleProxy()
    {
        const Lab::BadLink link({u"--idle=3"_s});
        Sandbox sandbox;
        sandbox.set(u"PODHATCH_TIMEOUT"_s, u"2"_s);
        const auto workspace = sandbox.workspace();
        Lab::assignProxy(*workspace, u"operator"_s, link.proxyUrl());
        Screen screen;
        ShellSession session(clusterOf(*workspace, u"operator"_s), {{u"default"_s, u"gnu"_s, u"main"_s}}, screen);
        QTRY_VERIFY_WITH_TIMEOUT(screen.allText().contains("bash-"_L1), patience);
        session.resize({101, 31});
        screen.type(u"sleep 7; stty size\r"_s);
        QTRY_VERIFY_WITH_TIMEOUT(screen.allText().contains("31 101"_L1), 2 * patience);
    }

    void aSlowLinkLosesNothing()
    {
        const Lab::BadLink link({u"--mbit=40"_s, u"--delay-ms=25"_s});
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, link.proxyUrl());
        const QByteArray content = randomBytes(12'000'000);
        const QString file = Lab::freshFolderIn(u"gnu"_s) + "/file"_L1;
        QCOMPARE(sandbox
                     .cli({u"--context=operator"_s, u"exec"_s, u"-i"_s, u"gnu"_s, u"--"_s, u"sh"_s, u"-c"_s,
                           u"cat >$0"_s, file},
                          content)
                     .status,
                 0);
        const Outcome outcome =
            sandbox.cli({u"--context=operator"_s, u"exec"_s, u"gnu"_s, u"--"_s, u"cat"_s, file, file, file});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QCOMPARE(outcome.out.size(), 3 * content.size());
        QVERIFY(outcome.out == content.repeated(3));
    }
};

const Suite<SpdyTest> spdySuite;

} // namespace Podhatch

#include "spdytest.moc"
