#include "tests/support/lab.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Shell completion, in the real shells.
class CompletionTest : public QObject
{
    Q_OBJECT

private slots:
    void offers_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QByteArray>("offered");
        const auto row = [](const char *line, const char *offered) {
            QTest::newRow(line) << QString::fromUtf8(line) << QByteArray(offered);
        };
        row("podhatch-cli c", "contexts\ncordon\ncp\n");
        row("podhatch-cli logs --ti", "--timestamps\n");
        row("podhatch-cli exec --ti", "");
        row("podhatch-cli --context=hi", "--context=hidden\n");
        row("podhatch-cli -n kube-s", "kube-system\n");
        row("podhatch-cli exec -it bus", "busybox\n");
        row("podhatch-cli -n kube-public exec bus", "");
        row("podhatch-cli exec gnu -c m", "main\n");
        row("podhatch-cli exec gnu -- g", "");
        row("podhatch-cli get deploym", "deployments\n");
        row("podhatch-cli get svc kub", "kubernetes\n");
        row("podhatch-cli get pods,deploym", "pods,deployments\n");
        row("podhatch-cli exec svc/kub", "svc/kubernetes\n");
        row("podhatch-cli get pods -o y", "yaml\n");
        row("podhatch-cli ls gnu:/et", "gnu:/etc/\n");
        row("podhatch-cli proxy use d", "direct\n");
        row("podhatch-cli proxy ", "add\ndistrust\nlist\nremove\ntrust\nuse\n");
        row("podhatch-cli proxy add --auth ", "basic\nauto\n");
        row("podhatch-cli exec -o ", "");
        row("podhatch-cli settings check ", "");
        row("podhatch-cli get pods gnu bus", "busybox\n");
        row("podhatch-cli -v exec gn", "gnu\n");
        row("podhatch --sh", "--shell\n");
        row("podhatch --context direct --logs gn", "gnu\n");
    }

    void offers()
    {
        QFETCH(QString, line);
        QFETCH(QByteArray, offered);
        QCOMPARE(Sandbox().cli(QStringList{u"__complete"_s} + line.split(u' ')).out, offered);
    }

    void aStalePasswordIsTriedOnce()
    {
        Sandbox sandbox;
        sandbox.set(u"XDG_CACHE_HOME"_s, sandbox.path(u"cache"_s));
        sandbox.set(u"HTTPS_PROXY"_s, u"http://demo:stale@127.0.0.1:3128"_s);
        const Lab::SquidLog log;
        for (int tab = 0; tab < 5; ++tab)
            QCOMPARE(sandbox.cli(u"__complete podhatch-cli --context hidden exec g"_s.split(u' ')).out, QByteArray());
        QTRY_COMPARE_WITH_TIMEOUT(log.lines(u"/407"_s).size(), 1, patience);
    }

    void aNameStaysOneWordInTheShell_data()
    {
        QTest::addColumn<QString>("shell");
        QTest::addColumn<QString>("setUp");
        QTest::newRow("bash") << "bash --norc"
                              << "source %1.bash";
        QTest::newRow("zsh") << "zsh -f"
                             << "cp %1.zsh _podhatch; fpath=($PWD $fpath); autoload compinit; compinit -u";
        QTest::newRow("fish") << "fish --no-config"
                              << "source %1.fish";
    }

    void aNameStaysOneWordInTheShell()
    {
        QFETCH(QString, shell);
        QFETCH(QString, setUp);
        const QString name = u"odd $(touch ran) `touch ran`;'*"_s;
        Sandbox sandbox;
        sandbox.set(u"PATH"_s, QFileInfo(Sandbox::cliProgram()).path() + u':' + qEnvironmentVariable("PATH"));
        sandbox.set(u"TERM"_s, u"dumb"_s);
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        QCOMPARE(sandbox.cli({u"cp"_s, sandbox.write("here/"_L1 + name, "content"), "gnu:"_L1 + folder}).status, 0);
        sandbox.write(u"arrivals/kept"_s, "");

        const auto terminal = sandbox.start(u"script"_s, {u"-qec"_s, shell, u"/dev/null"_s});
        terminal->write(setUp.arg(QStringLiteral(PODHATCH_SOURCE "/installers/completion/podhatch")).toUtf8()
                        + "; touch ready\n");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(sandbox.path(u"ready"_s)), patience);
        terminal->write("podhatch-cli --cont\tdir\tcp gn\t" + folder.toUtf8() + "/od\tarr\t\n");
        QTRY_VERIFY2_WITH_TIMEOUT(contentOf(sandbox.path("arrivals/"_L1 + name)) == "content",
                                  terminal->peek(9999).constData(), patience);
        terminal->write("exit\n");
        finish(*terminal);
        QVERIFY(!QFile::exists(sandbox.path(u"ran"_s)));
    }
};

const Suite<CompletionTest> completionSuite;

} // namespace Podhatch

#include "completiontest.moc"
