#include "core/shell/detachedshell.h"
#include "core/shell/lastingshell.h"
#include "core/shell/shellstore.h"
#include "core/terminal/screen.h"
#include "core/terminal/shellsession.h"
#include "core/workspace/agentpolicy.h"
#include "tests/support/agenttraces.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

#define QTRY_PRINTS(text)                                                                                              \
    QTRY_VERIFY2_WITH_TIMEOUT(m_screen->allText().contains(text), qPrintable(m_screen->allText().right(2000)), patience)

// Shells that the agent keeps, on a Screen, through Squid.
class LastingTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_pod.emplace(u"tools"_s, u"env: [{name: spring.profile, value: live}, {name: size, value: XL}]"_s);
    }
    void cleanupTestCase() { m_pod.reset(); }

    void init()
    {
        m_workspace = m_sandbox.workspace({.usesAgent = true});
        m_link.emplace(QStringList());
        Lab::assignProxy(*m_workspace, u"hidden"_s, m_link->proxyUrl());
    }

    // Every test also shows that the end of a shell leaves nothing, in a container whose first process reaps nothing.
    void cleanup()
    {
        if (m_session)
            m_session->end();
        m_session.reset();
        QTRY_LEAVES_NOTHING(m_pod->name);
        QTRY_VERIFY_WITH_TIMEOUT(QDir(recordFolder()).isEmpty(), patience);
    }

    void randomCutsLoseAndRepeatNothing()
    {
        QByteArray numbers;
        for (int number = 0; number < 100'000; ++number)
            numbers += QByteArray::number(number) + '\n';
        start(launch(u"stty raw -echo; echo ready; head -c %1 | tee /tmp/numbers"_s.arg(numbers.size())));
        QTRY_PRINTS("ready"_L1);
        QByteArray output;
        int cuts = 0;
        QObject scope;
        connect(m_session.get(), &Shell::output, &scope, [&output](const QByteArray &bytes) { output += bytes; });
        connect(m_session.get(), &Shell::awayChanged, &scope, [&] { cuts += isAway() ? 0 : 1; });
        const int port = m_link->port();
        m_link.emplace(QStringList{u"--cut-after=120000"_s, u"--seed=16"_s}, port);
        m_session->write(numbers);
        QTRY_VERIFY_WITH_TIMEOUT(m_outcome, 4 * patience);
        QVERIFY_OK(*m_outcome);
        QVERIFY(cuts >= 10);
        QVERIFY(output.mid(output.indexOf('0')) == numbers);
        QCOMPARE(Lab::inPod(m_pod->name, u"md5sum </tmp/numbers"_s), md5sumOf(numbers));
    }

    void keysTypedWhileAwayAreHeldUntilTheUserDecides()
    {
        start(launch());
        m_screen->type(u"cd /etc; n=41\r"_s);
        QTRY_COMPARE_WITH_TIMEOUT(m_session->lastKnownFolder(), "/etc"_ba, patience);
        const int port = cut();
        m_screen->type(u"n=0\r"_s);
        m_session->sendHeldKeys();
        QCOMPARE(m_session->heldKeys().shown(80), u"n=0⏎"_s);
        mend(port);
        m_session->dropHeldKeys();

        cut();
        m_screen->type(u"n=$((n + 1))\r"_s);
        mend(port);
        m_screen->type(u"echo n is $n\r"_s);
        QCOMPARE(m_session->heldKeys().shown(80), u"n=$((n + 1))⏎echo n is $n⏎"_s);
        m_session->sendHeldKeys();
        QTRY_PRINTS("n is 42"_L1);

        m_screen->type(u"read -sp \"Pass\"word: secret\r"_s);
        QTRY_VERIFY_WITH_TIMEOUT(m_session->lasting()->ledger().hidesTyping(), patience);
        cut();
        m_screen->type(u"hunter2"_s);
        QCOMPARE(m_session->heldKeys().shown(80), u"•••••••"_s);
        mend(port);
    }

    void goesOnAfterSilenceAndOnAnotherProfile()
    {
        start(launch());
        m_screen->type(u"n=41; echo $n!\r"_s);
        QTRY_PRINTS("41!"_L1);
        m_link->silence();
        m_screen->type(u"echo $((++n))!\r"_s); // Before the loss is known.
        QTRY_PRINTS("42!"_L1);

        m_link.reset();
        Lab::assignProxy(*m_workspace, u"hidden"_s, u"http://demo:wrong@127.0.0.1:3128"_s);
        QTRY_VERIFY_WITH_TIMEOUT(m_session->lasting()->obstacle()
                                     && m_session->lasting()->obstacle()->kind == Error::Kind::ProxyLogin,
                                 patience);
        Lab::assignProxy(*m_workspace, u"hidden"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        m_session->write("echo $((++n))!\r");
        QTRY_PRINTS("43!"_L1);
    }

    void anOverflowIsMarkedAndVimIsRedrawn()
    {
        Lab::inPod(m_pod->name, u"echo the text >/tmp/text; rm -f /tmp/go /tmp/flooded"_s);
        start(launch(
            u"(until [ -e /tmp/go ]; do sleep 0.1; done; seq 500000; touch /tmp/flooded) & vim -n -u NONE /tmp/text"_s));
        QTRY_PRINTS("the text"_L1);
        const int port = cut();
        QByteArray output;
        const QObject scope;
        connect(m_session.get(), &Shell::output, &scope, [&output](const QByteArray &bytes) { output += bytes; });
        Lab::inPod(m_pod->name, u"touch /tmp/go"_s);
        QTRY_COMPARE_WITH_TIMEOUT(Lab::inPod(m_pod->name, u"ls /tmp/flooded"_s), "/tmp/flooded\n"_ba, 2 * patience);
        mend(port);
        QTRY_VERIFY_WITH_TIMEOUT(output.contains("\n500000"), patience);
        QTRY_COMPARE_WITH_TIMEOUT(m_screen->line(m_screen->topLine()).text(0, 8), u"the text"_s, patience);
        QVERIFY(m_screen->isAlternate());
        m_session->write(":q\r");
        QTRY_PRINTS("of output were not kept"_L1);
    }

    void theShellHasTheContainersVariablesAndFolder()
    {
        ShellLaunch wanted = launch(u"env | sort; pwd; stty size; umask; exit 7"_s);
        wanted.folder = "/etc";
        const auto outputOf = [this](const ShellLaunch &each) {
            start(each);
            (void)QTest::qWaitFor([this] { return m_outcome.has_value(); }, patience);
            return m_screen->allText().remove(QRegularExpression(u"(PODHATCH_SHELL|OLDPWD|SHLVL)=.*\n"_s)).trimmed();
        };
        const QString lasting = outputOf(wanted);
        QVERIFY(m_session->lasting());
        QCOMPARE(**m_outcome, 7);
        QCOMPARE(Lab::tracesIn(m_pod->name), u"end"_s);
        QVERIFY_CONTAINS(lasting, "size=XL\nspring.profile=live\n/etc\n24 80"_L1);
        wanted.lasting.reset();
        QCOMPARE(lasting, outputOf(wanted));
    }

    void endingItEndsItsChildren()
    {
        start(launch());
        m_screen->type(u"(trap '' HUP TERM; sleep 1001) & (sleep 1002 &); echo $((6 * 7))! ; sleep 1003\r"_s);
        QTRY_PRINTS("42!"_L1);
        QTRY_COMPARE_WITH_TIMEOUT(Lab::tracesIn(m_pod->name).count("(sleep)"_L1), 3, patience);
    }

    void aDetachedShellIsListedAndReturnsToANewerPodhatch()
    {
        start(launch());
        m_screen->type(u"n=41; echo $n!\r"_s);
        QTRY_PRINTS("41!"_L1);
        const ShellRecord shell = detach();

        // Another release has another agent, which must hand over to the one that keeps the shell.
        ShellLaunch again{.lasting = *policy().forEarlierShell(shell)};
        for (AgentProgram &program : again.lasting->programs) {
            program.bytes += "newer";
            program.sha256 = QCryptographicHash::hash(program.bytes, QCryptographicHash::Sha256).toHex();
        }
        start(again);
        QTRY_PRINTS("41!"_L1);
        m_session->write("echo $((++n))! $(ls /tmp/.podhatch-0 | grep -c agent-) agents\r");
        QTRY_PRINTS("42! 2 agents"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(ShellStore::detachedIn(recordFolder()).shells.isEmpty(), patience);

        Screen otherScreen;
        ShellSession other(cluster(), again, otherScreen);
        QTRY_VERIFY_WITH_TIMEOUT(m_outcome, patience);
        QCOMPARE(m_outcome->error().kind, Error::Kind::Busy);
        other.write("echo $((++n))!\r");
        QTRY_VERIFY_WITH_TIMEOUT(otherScreen.allText().contains("43!"_L1), patience);
        other.end();
    }

    void aShellThatExitsWhileDetachedKeepsItsLastWords()
    {
        start(launch(u"echo waiting; until [ -e /tmp/finish ]; do sleep 0.1; done; echo migrated; exit 3"_s));
        QTRY_PRINTS("waiting"_L1);
        const ShellRecord shell = detach();
        Lab::inPod(m_pod->name, u"touch /tmp/finish"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!Lab::tracesIn(m_pod->name).contains("sh)"_L1), patience);
        start({.lasting = *policy().forEarlierShell(shell)});
        QTRY_VERIFY_WITH_TIMEOUT(m_outcome, patience);
        QCOMPARE(**m_outcome, 3);
        QTRY_PRINTS("waiting\nmigrated"_L1);
    }

    void aDetachedShellEndsWhenItsTimeIsUp()
    {
        ShellLaunch brief = launch();
        brief.lasting->keep = std::chrono::seconds(1);
        start(brief);
        QTRY_PRINTS("#"_L1);
        const ShellRecord shell = detach();
        QTRY_LEAVES_NOTHING(m_pod->name);
        start({.lasting = *policy().forEarlierShell(shell)});
        QTRY_VERIFY_WITH_TIMEOUT(m_outcome, patience);
        QVERIFY_CONTAINS(m_outcome->error().text(), "no longer there"_L1);
    }

    void aShellWhoseFolderWasChangedIsNotCalledGone()
    {
        start(launch());
        m_screen->type(u"chmod g+rx /tmp/.podhatch-0; echo $((6 * 7))!\r"_s);
        QTRY_PRINTS("42!"_L1);
        m_link.emplace(QStringList(), cut());
        QTRY_VERIFY_WITH_TIMEOUT(m_outcome, patience);
        QVERIFY_CONTAINS(m_outcome->error().message, "still runs"_L1);
        QVERIFY(*await(endDetachedShell(cluster(), detach(), recordFolder(), nullptr)));
    }

    void aRestartedContainerIsReportedAsThat()
    {
        const Lab::OwnPod pod(u"busybox"_s, u"command: [sh, -c, 'until [ -e /crash ]; do sleep 0.1; done; exit 9']"_s);
        ShellLaunch there = launch();
        there.container.pod = pod.name;
        start(there);
        QTRY_VERIFY_WITH_TIMEOUT(m_session->lasting() && !m_session->lasting()->record().instance.isEmpty(), patience);
        m_session->write("touch /crash\r");
        QTRY_VERIFY_WITH_TIMEOUT(m_outcome, patience);
        QCOMPARE(m_outcome->error().kind, Error::Kind::Changed);
        QVERIFY_CONTAINS(m_outcome->error().text(), "restarted"_L1);
        QVERIFY_CONTAINS(m_outcome->error().text(), "exit status 9"_L1);
    }

private:
    ClusterPtr cluster() { return clusterOf(*m_workspace, u"hidden"_s); }
    AgentPolicy policy() { return AgentPolicy::of(*m_workspace, cluster()->id()); }
    QString recordFolder() const { return ShellStore::folderIn(m_workspace->settingsFolder()); }
    bool isAway() const { return m_session->lasting() && m_session->lasting()->isAway(); }

    ShellLaunch launch(const QString &command = {})
    {
        return {
            .container = {u"default"_s, m_pod->name, u"main"_s}, .command = command, .lasting = policy().forNewShell()};
    }

    void start(const ShellLaunch &wanted)
    {
        m_session.reset();
        m_outcome.reset();
        m_screen = std::make_unique<Screen>();
        m_session = std::make_unique<ShellSession>(cluster(), wanted, *m_screen);
        connect(m_session.get(), &Shell::exited, this, [this](int status) { m_outcome = status; });
        connect(m_session.get(), &Shell::failed, this, [this](const Error &error) { m_outcome = error; });
    }

    ShellRecord detach()
    {
        m_session.reset();
        QList<ShellRecord> shells;
        if (!QTest::qWaitFor([&] { return !(shells = ShellStore::detachedIn(recordFolder()).shells).isEmpty(); },
                             patience))
            qFatal("The shell is not listed as detached");
        return shells.first();
    }

    int cut()
    {
        const int port = m_link->port();
        m_link.reset();
        if (!QTest::qWaitFor([this] { return isAway(); }, patience))
            qFatal("The cut was not noticed");
        return port;
    }

    void mend(int port)
    {
        m_link.emplace(QStringList(), port);
        QTRY_VERIFY_WITH_TIMEOUT(!isAway(), patience);
    }

    const Sandbox m_sandbox;
    std::optional<Lab::OwnPod> m_pod;
    std::optional<Lab::BadLink> m_link;
    std::unique_ptr<Workspace> m_workspace;
    std::unique_ptr<Screen> m_screen;
    std::unique_ptr<ShellSession> m_session;
    std::optional<Result<int>> m_outcome;
};

#undef QTRY_PRINTS

const Suite<LastingTest> lastingSuite;

} // namespace Podhatch

#include "lastingtest.moc"
