#include "core/exec/debugcontainer.h"
#include "core/exec/execstream.h"
#include "core/terminal/screen.h"
#include "core/terminal/shellsession.h"
#include "tests/support/lab.h"
#include "tests/support/permits.h"

#include <QRegularExpression>
#include <QSignalSpy>

using namespace Qt::StringLiterals;

namespace Podhatch {

#define QTRY_ON_SCREEN(text)                                                                                           \
    QTRY_VERIFY2_WITH_TIMEOUT(m_screen->allText().contains(text), qPrintable(m_screen->allText()), patience)

// Real programs on a Screen, without a window.
class ShellTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_workspace = m_sandbox.workspace();
        m_screen = std::make_unique<Screen>();
    }

    void cleanup() { m_session.reset(); }

    void hasItsSizeFromTheStartAndEndsWithItsTab()
    {
        const Lab::BadLink link({u"--delay-ms=300"_s});
        Lab::assignProxy(*m_workspace, u"hidden"_s, link.proxyUrl());
        m_screen->resize({160, 40});
        m_session = std::make_unique<ShellSession>(clusterOf(*m_workspace, u"hidden"_s),
                                                   ShellLaunch{in(u"gnu"_s), {}, u"stty size; echo $TERM; exec bash"_s},
                                                   *m_screen);
        QTRY_ON_SCREEN("40 160\nxterm-256color\nbash-"_L1);
        m_session->resize({100, 30});
        m_screen->type(u"until stty size | grep 100; do :; done; sleep 98765\r"_s);
        QTRY_ON_SCREEN("30 100"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(runs(u"gnu"_s, "98765"), patience);
        m_session.reset();
        QTRY_VERIFY_WITH_TIMEOUT(!runs(u"gnu"_s, "98765"), patience);
    }

    void aShellThatWasCutOffIsHungUpAndOthersAreNot()
    {
        Screen otherScreen;
        const ShellSession other(clusterOf(*m_workspace), {in(u"busybox"_s), {}, u"sleep 87654"_s}, otherScreen);
        const Lab::BadLink link({u"--cut-after=60000"_s});
        Lab::assignProxy(*m_workspace, u"hidden"_s, link.proxyUrl());
        m_session =
            std::make_unique<ShellSession>(clusterOf(*m_workspace, u"hidden"_s),
                                           ShellLaunch{in(u"busybox"_s), {}, u"seq 12000; sleep 98765"_s}, *m_screen);
        QCOMPARE(failure().kind, Error::Kind::ConnectionLost);
        QVERIFY(runs(u"busybox"_s, "98765"));
        m_session.reset();
        QTRY_VERIFY_WITH_TIMEOUT(!runs(u"busybox"_s, "98765"), patience);
        QVERIFY(runs(u"busybox"_s, "87654"));
    }

    void aLargePasteArrivesWhole()
    {
        QByteArray text;
        for (int line = 0; text.size() < 1'000'000; ++line)
            text += "line ü " + QByteArray::number(line) + '\n';
        start({in(u"gnu"_s), {}, u"echo ready; cat >/tmp/pasted; md5sum </tmp/pasted; read _"_s});
        QTRY_ON_SCREEN("ready"_L1);
        m_screen->paste(QString::fromUtf8(text));
        m_screen->type(u"\x04"_s);
        QTRY_ON_SCREEN(QString::fromLatin1(QCryptographicHash::hash(text, QCryptographicHash::Md5).toHex()));
    }

    void findsWhateverShellThereIs_data()
    {
        QTest::addColumn<QString>("setUp");
        QTest::addColumn<QString>("prompt");
        QTest::newRow("only sh") << "rm /bin/bash"
                                 << "#";
        QTest::newRow("only bash") << "rm /bin/sh"
                                   << "bash-";
        QTest::newRow("only cmd.exe") << "mv /bin/bash /bin/cmd.exe; rm /bin/sh"
                                      << "cmd.exe-";
    }

    void findsWhateverShellThereIs()
    {
        QFETCH(QString, setUp);
        QFETCH(QString, prompt);
        const Lab::OwnPod pod(u"gnu"_s);
        Lab::inPod(pod.name, setUp);
        start({in(pod.name)});
        m_screen->type(u"echo $((6 * 7))\r"_s); // Typed ahead.
        QTRY_ON_SCREEN(prompt);
        QTRY_ON_SCREEN("42"_L1);
    }

    void keepsVariablesThatDashDrops()
    {
        const Lab::OwnPod pod(u"gnu"_s, u"env: [{name: spring.profiles.active, value: live}]"_s);
        start({in(pod.name), "/tmp"});
        m_screen->type(u"echo $(env | grep ^spring) in $PWD\r"_s);
        QTRY_ON_SCREEN("spring.profiles.active=live in /tmp"_L1);
        start({in(pod.name), {}, u"env | grep ^spring | tr a-z A-Z"_s});
        QTRY_ON_SCREEN("SPRING.PROFILES.ACTIVE=LIVE"_L1);
    }

    void knowsHowCriOSaysThatThereIsNoShell()
    {
        const Lab::OwnPod pod(u"gnu"_s);
        Lab::inPod(pod.name, uR"(mv /bin/bash /bin/hidden; rm /bin/sh; cat >/bin/sh <<'END'
#!/bin/hidden
echo 'executable file `sh` not found in $PATH: No such file or directory' >&2; exit 255
END
chmod +x /bin/sh)"_s);
        start({in(pod.name)});
        QVERIFY_CONTAINS(failure().message, "has no shell"_L1);
        QCOMPARE(m_screen->allText().trimmed(), QString());
        QVERIFY_CONTAINS(m_sandbox.cli({u"ls"_s, pod.name + ":/"_L1}).err, "--debug-image"_L1);

        const Outcome asKubectl = m_sandbox.cli({u"exec"_s, pod.name, u"--"_s, u"sh"_s});
        QCOMPARE(asKubectl.status, 255);
        QVERIFY_CONTAINS(asKubectl.err, "executable file `sh` not found"_L1);
    }

    void usesADebugContainerWhereThereIsNoShell()
    {
        const Lab::OwnPod pod(u"distroless"_s);
        start({in(pod.name)});
        QVERIFY_CONTAINS(failure().message, "has no shell"_L1);
        QVERIFY(await(addDebugContainer(permitFor(clusterOf(*m_workspace)), in(pod.name), u"lab.test/busybox:latest"_s,
                                        nullptr)));
        start({in(pod.name), "/srv/app"});
        m_screen->type(u"cat note\r"_s);
        QTRY_ON_SCREEN("inside"_L1);
    }

    void attachesToTheMainProcess_data()
    {
        QTest::addColumn<QString>("fields");
        QTest::newRow("with a terminal") << "stdin: true, tty: true";
        QTest::newRow("without") << "stdin: true";
    }

    void attachesToTheMainProcess()
    {
        QFETCH(QString, fields);
        const Lab::OwnPod pod(u"busybox"_s,
                              fields + ", command: [sh, -c, 'while read word; do echo got $word; done']"_L1);
        for (const QString &word : {u"one"_s, u"two"_s}) { // Leaving does not end it.
            start({in(pod.name), {}, {}, true});
            const QSignalSpy started(m_session.get(), &ShellSession::started);
            QTRY_COMPARE_WITH_TIMEOUT(started.size(), 1, patience);
            m_screen->type(word + u'\r');
            QTRY_ON_SCREEN(word + "\ngot "_L1 + word + u'\n');
        }
    }

    void showsWhatTmuxShows_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QStringList>("steps"); // In turn: what to wait for, and what to type.
        QTest::newRow("vim") << "vim -n -u NONE -N /tmp/sample"
                             << QStringList{u"row 1 "_s, u"50Gdd\x05\x05\x05\x19:vsplit\r:split\rOnew 中 e\u0301\x1b"_s,
                                            u"new 中"_s, u"\x17l\x06\x06kkkJ:set nu\r"_s, u" 61 row"_s};
        QTest::newRow("less") << "less -R /tmp/sample"
                              << QStringList{u"row 1 "_s, u"  /row 150\r"_s, u"row 150 "_s, u"kkkkky-N\r"_s,
                                             u"    146 "_s};
        QTest::newRow("top") << "top -d 0.3" << QStringList{u"COMMAND"_s, u"zx1"_s, u"%Cpu0"_s};
        QTest::newRow("tmux") << "SHELL=/bin/bash tmux -u -L inner new"
                              << QStringList{u"#"_s, u"cat /tmp/sample\r\x02%"_s, u"│"_s,  u"\x02\""_s,
                                             u"├"_s, u"seq 40; echo 中end\r"_s,   u"│40"_s};
    }

    void showsWhatTmuxShows()
    {
        QFETCH(QString, command);
        QFETCH(QStringList, steps);
        const QString locale = u"export LC_ALL=C.UTF-8 TERM=xterm-256color; "_s;
        Lab::inPod(
            u"tools"_s,
            uR"sh(for n in $(seq 300); do printf 'row %s ü中\t\033[31mred\033[m %s\n' $n $(seq -s - $((n % 45))); done >/tmp/sample)sh"_s);
        QByteArray bytes;
        auto stream = std::make_unique<ExecStream>(
            clusterOf(*m_workspace),
            ExecRequest{in(u"tools"_s),
                        {"sh", "-c", QString(locale + "stty rows 24 cols 80; "_L1 + command).toUtf8()},
                        true,
                        true});
        connect(m_screen.get(), &Screen::input, stream.get(), &ExecStream::write);
        connect(stream.get(), &ExecStream::output, this, [&](const QByteArray &output) {
            bytes += output;
            m_screen->feed(output);
        });
        for (qsizetype step = 0; step < steps.size(); step += 2) {
            QTRY_ON_SCREEN(steps[step]);
            // These programs drop keys that come all at once, or take them for a paste.
            for (const QChar key : steps.value(step + 1)) {
                m_screen->type(key);
                QTest::qWait(20);
            }
        }
        stream.reset();

        const QString replay =
            uR"(cat >/tmp/bytes; tmux -u -L replay new -d -x 80 -y 24 'stty raw -echo; cat /tmp/bytes; sleep 60' \; set status off)"_s;
        const QString capture = u"tmux -u -L replay capture-pane -p"_s;
        m_sandbox.cli({u"exec"_s, u"-i"_s, u"tools"_s, u"--"_s, u"sh"_s, u"-c"_s,
                       locale + "tmux -L replay kill-server; sleep 0.2; "_L1 + replay},
                      bytes);
        QStringList rows;
        for (qint64 line = m_screen->topLine(); line < m_screen->endLine(); ++line)
            rows.append(m_screen->line(line).text(0, 80).remove(QRegularExpression(u" +$"_s)));
        QTRY_COMPARE_WITH_TIMEOUT(QString::fromUtf8(Lab::inPod(u"tools"_s, locale + capture)).chopped(1).split(u'\n'),
                                  rows, patience);
    }

private:
    Error failure() const
    {
        auto *job = new Job<Done>(nullptr);
        connect(m_session.get(), &ShellSession::failed, job, [job](const Error &error) { job->finish(error); });
        return await(job).error();
    }

    static ContainerRef in(const QString &pod) { return {u"default"_s, pod, {}}; }
    static bool runs(const QString &pod, const QByteArray &word)
    {
        return Lab::inPod(pod, u"cat /proc/[0-9]*/cmdline"_s).contains(word);
    }
    void start(const ShellLaunch &launch)
    {
        m_session = std::make_unique<ShellSession>(clusterOf(*m_workspace), launch, *m_screen);
    }

    Sandbox m_sandbox;
    std::unique_ptr<Workspace> m_workspace;
    std::unique_ptr<Screen> m_screen;
    std::unique_ptr<ShellSession> m_session;
};

const Suite<ShellTest> shellSuite;

} // namespace Podhatch

#include "shelltest.moc"
