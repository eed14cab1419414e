#include "tests/support/bastion.h"
#include "core/doctor/doctor.h"
#include "core/files/localfilesystem.h"
#include "core/hops/programs/hopquestions.h"

#include <csignal>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The real ssh and sshd. matrixtest has every operation through them.
class BastionTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_sandbox.emplace();
        m_asked.clear();
    }

    void cleanup()
    {
        m_user.reset();
        m_workspace.reset();
    }

    void asksForTheKeyThePassphraseAndTheCodeOnce()
    {
        const Lab::Bastion bastion(
            *m_sandbox, "LocalForward 127.0.0.1:18443 private.lab.test:6443\nControlPersist yes\nVisualHostKey yes");
        m_sandbox->shell("ssh-keygen -p -N 'open sesame' -a 1 -f ssh/key; : >ssh/known");
        m_sandbox->set(u"PODHATCH_TIMEOUT"_s, u"4"_s);
        // The first answer takes longer than any deadline.
        answerWith({u"yes"_s, u"open sesame"_s, u"314159"_s}, std::chrono::seconds(5));
        const ClusterPtr cluster = open(bastion, u"ssh://coded@Gate"_s);
        ResourceModel model;
        model.watch(cluster, ResourceQuery::pods(u"default"_s));
        QVERIFY_OK(Lab::listPods(cluster));
        QVERIFY_OK(Lab::exec(cluster, u"busybox"_s, {"true"}));
        QVERIFY(!diagnose(cluster).firstFailure());

        QCOMPARE(m_asked.size(), 3);
        QCOMPARE(m_asked[0].kind, HopQuestion::Kind::HostKey);
        QVERIFY_CONTAINS(m_asked[0].text,
                         QLatin1String(m_sandbox->shell("ssh-keygen -lf $PODHATCH_LAB/ssh/host.pub").split(' ')[1]));
        QVERIFY_CONTAINS(m_asked[1].text, "Enter passphrase"_L1);
        QCOMPARE(m_asked[2].kind, HopQuestion::Kind::Secret);
        QCOMPARE(bastion.logins(), 1);
        QCOMPARE(m_sandbox->shell("ss -Hltn sport = :18443"), QByteArray());
    }

    // The key is in the agent alone, and the bastion knows only who has signed it.
    void usesACertificateFromTheAgent()
    {
        const QString socket = m_sandbox->path(u"agent"_s);
        const Lab::Bastion bastion(*m_sandbox, "IdentitiesOnly no\nIdentityAgent " + socket.toUtf8());
        const auto agent = m_sandbox->start(u"ssh-agent"_s, {u"-Da"_s, socket});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(socket), patience);
        m_sandbox->shell("ssh-keygen -qt ed25519 -N '' -f own && ssh-keygen -qs ssh/key -I signed -n ops own.pub &&"
                         "SSH_AUTH_SOCK=agent ssh-add -q own; rm own* ssh/key");
        QVERIFY_OK(Lab::listPods(open(bastion)));
        QVERIFY_CONTAINS(contentOf(Lab::path(u"logs/sshd.log"_s)), "ID signed"_L1);
    }

    void aLoginMayWaitForTheUserElsewhere()
    {
        const Lab::Bastion bastion(
            *m_sandbox,
            "Host slow\n  HostName 127.0.0.1\n  Port 2222\n  ProxyCommand sh -c 'echo Open this link >&2; "
            "until [ -e \"$HOME/opened\" ]; do sleep 0.1; done; exec ssh -F \"$HOME/ssh/config\" -W %h:%p Gate'");
        m_sandbox->set(u"PODHATCH_TIMEOUT"_s, u"4"_s);
        m_user = std::make_unique<QObject>();
        connect(&HopQuestions::instance(), &HopQuestions::asked, m_user.get(), [this](const HopQuestion &question) {
            m_asked.append(question);
            QTimer::singleShot(std::chrono::seconds(3), m_user.get(), [this] { m_sandbox->write(u"opened"_s, {}); });
        });
        QVERIFY_OK(Lab::listPods(open(bastion, u"ssh://slow"_s)));
        QCOMPARE(m_asked.value(0).kind, HopQuestion::Kind::Request);
        QCOMPARE(m_asked.value(0).text, u"Open this link"_s);
    }

    void aCancelledLoginWaitsForTheUser()
    {
        const Lab::Bastion bastion(*m_sandbox);
        answerWith({{}, u"314159"_s});
        const ClusterPtr cluster = open(bastion, u"ssh://coded@Gate"_s);
        for (int tries = 0; tries < 2; ++tries)
            QVERIFY_CONTAINS(failureOf(cluster), "You have cancelled the login to the bastion Gate."_L1);
        QCOMPARE(m_asked.size(), 1);
        QTRY_VERIFY_WITH_TIMEOUT(bastion.clients().isEmpty(), patience);
        cluster->retry();
        QVERIFY_OK(Lab::listPods(cluster));
    }

    void namesTheCause_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QByteArray>("script");
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char *name, const char *url, const QByteArray &script, const char *step,
                            const char *cause) {
            QTest::newRow(name) << QString::fromUtf8(url) << script << QString::fromUtf8(step)
                                << QString::fromUtf8(cause);
        };
        const QByteArray otherKey = "echo \"[127.0.0.1]:2222 $(cat $PODHATCH_LAB/ssh/key.pub)\" >ssh/known;";
        add("a changed key", "ssh://Gate", otherKey, "SSH login", "has changed or is revoked");
        add("a changed key that ssh is told to accept", "ssh://Gate",
            otherKey + "echo StrictHostKeyChecking no >>ssh/config", "SSH login", "has changed or is revoked");
        add("an unknown key", "ssh://Gate", ": >ssh/known", "SSH login", "is not known, and has not been accepted");
        add("an unknown user", "ssh://stranger@Gate", {}, "SSH login", "refused the login. It takes: publickey.");
        add("a code, and nobody to ask", "ssh://coded@Gate", {}, "SSH login", "There is no terminal on which to ask");
        add("a jump host that is down", "ssh://inner", "printf 'Host inner\\n ProxyJump 127.0.0.1:9\\n' >>ssh/config",
            "SSH login", "Cannot reach the jump host 127.0.0.1 port 9 (on the way to inner): connection refused.");
        add("a closed port", "ssh://Gate:9", {}, "SSH login", "Cannot reach the bastion Gate:9: connection refused.");
        add("a bad configuration", "ssh://Gate", "echo Nonsense yes >>ssh/config", "SSH login",
            "Bad configuration option");
        add("no forwarding", "ssh://fenced@Gate", {}, "Tunnel", "forbids a tunnel to private.lab.test:6443");
        add("a server that is down", "ssh://Gate", "sed -i s/6443/6444/ $KUBECONFIG", "Tunnel",
            "answered, but it cannot reach private.lab.test:6444 (Connection refused)");
        add("another's certificate", "ssh://Gate", "sed -i s/private.lab.test/localhost/ $KUBECONFIG", "Server TLS",
            "localhost");
    }

    void namesTheCause()
    {
        QFETCH(QString, url);
        QFETCH(QByteArray, script);
        QFETCH(QString, cause);
        const Lab::Bastion bastion(*m_sandbox);
        m_sandbox->shell(script);
        const ClusterPtr cluster = open(bastion, url);
        QVERIFY_CONTAINS(failureOf(cluster), cause);
        const Report report = diagnose(cluster);
        QVERIFY(report.firstFailure());
        QTEST(report.title(*report.firstFailure()), "step");
    }

    void usesTheConfigurationsJumpHost()
    {
        const Lab::Bastion bastion(*m_sandbox, "Host inner\n  HostName 127.0.0.1\n  Port 2222\n  ProxyJump Gate");
        QVERIFY_OK(Lab::listPods(open(bastion, u"ssh://inner"_s)));
        QCOMPARE(bastion.logins(), 2);

        const QString office = Lab::assignProxy(*m_workspace, u"test"_s, squid);
        bastion.assign(*m_workspace, office, u"ssh://inner"_s);
        QVERIFY_CONTAINS(failureOf(clusterOf(*m_workspace)), "Podhatch skips neither"_L1);
    }

    void reachesABastionThroughATunnelCommand()
    {
        const Lab::Bastion bastion(*m_sandbox);
        m_workspace = m_sandbox->workspace();
        const QString chatty = m_sandbox->script(u"chatty"_s, "echo Starting a tunnel; exec \"$@\"");
        bastion.assign(*m_workspace,
                       Lab::assignCommand(*m_workspace, u"test"_s, chatty + u' ' + bastion.tunnelCommand()));
        QVERIFY_OK(Lab::listPods(clusterOf(*m_workspace)));
    }

    void theDoctorChecksEachHopOfAChain()
    {
        const Lab::Bastion bastion(*m_sandbox);
        m_sandbox->shell("sed -i s/private.lab/api.lab/ $KUBECONFIG");
        m_workspace = m_sandbox->workspace();
        const QString office = Lab::assignProxy(*m_workspace, u"test"_s, u"socks5://demo:demo@127.0.0.1:1080"_s);
        const QString gate = bastion.assign(*m_workspace, office);
        Lab::assignProxy(*m_workspace, u"test"_s, u"https://demo:demo@127.0.0.1:3129"_s, [&gate](ProxyProfile &inner) {
            inner.via = gate;
            inner.proxyCaFile = Lab::path(u"proxy-ca.crt"_s);
        });
        const ClusterPtr cluster = clusterOf(*m_workspace);
        QVERIFY_OK(Lab::listPods(cluster));
        QVERIFY_CONTAINS(
            passedSteps(diagnose(cluster)),
            "DNS, TCP, Proxy login 1, Tunnel 1, SSH login 2, Tunnel 2, Proxy TLS 3, Proxy login 3, Tunnel 3, Server TLS"_L1);

        // The login that works must not be a way around a hop that no longer does.
        m_workspace->profiles().keepPassword(office, u"wrong for a chain"_s);
        const Result<Table> refused = Lab::listPods(cluster);
        QVERIFY(!refused);
        QCOMPARE(refused.error().kind, Error::Kind::ProxyLogin);
        const Route route = *await(cluster->route(nullptr));
        m_workspace->supplyProxyLogin(cluster->id(), route.upTo(refused.error().failedStop), {u"demo"_s, u"demo"_s});
        QVERIFY_OK(Lab::listPods(cluster));

        ProxyProfile dead = *m_workspace->profiles().byId(office);
        dead.server.address.port = 9;
        QVERIFY_OK(m_workspace->profiles().save(dead));
        QVERIFY_CONTAINS(failureOf(cluster), "Cannot reach the proxy 127.0.0.1:9"_L1);
        QCOMPARE(passedSteps(diagnose(cluster)), u"Route, DNS"_s);
    }

    void workGoesOnWhenAHopDies_data()
    {
        QTest::addColumn<bool>("isCommand");
        QTest::newRow("a bastion") << false;
        QTest::newRow("a tunnel command") << true;
    }

    void workGoesOnWhenAHopDies()
    {
        QFETCH(bool, isCommand);
        const Lab::Bastion bastion(*m_sandbox);
        const ClusterPtr cluster = open(bastion);
        if (isCommand)
            Lab::assignCommand(*m_workspace, u"test"_s, bastion.tunnelCommand());
        ResourceModel model;
        model.watch(cluster, ResourceQuery::pods(u"default"_s));
        QTRY_COMPARE_WITH_TIMEOUT(model.state().phase, WatchState::Phase::Live, patience);
        QVERIFY(m_workspace->settings().flush());

        const QString folder = Lab::freshFolderIn(u"busybox"_s);
        m_sandbox->write(u"file"_s, randomBytes(4'000'000));
        const auto shell = m_sandbox->start(Sandbox::cliProgram(), {u"shell"_s, u"busybox"_s, u"--agent=on"_s});
        QByteArray shown;
        shell->write("kept=$((6*7)); echo ready$kept\n");
        QTRY_VERIFY_WITH_TIMEOUT((shown += shell->readAllStandardOutput()).contains("ready42"), patience);
        const auto copy =
            m_sandbox->start(Sandbox::cliProgram(), {u"cp"_s, u"--bwlimit=1M"_s, u"file"_s, "busybox:"_L1 + folder});
        QTRY_VERIFY_WITH_TIMEOUT(!Lab::inPod(u"busybox"_s, u"find %1 -size +100k"_s.arg(folder)).isEmpty(), patience);
        for (const int client : bastion.clients()) {
            if (contentOf(u"/proc/%1/comm"_s.arg(client)) == "ssh\n")
                ::kill(client, SIGKILL);
        }

        const Lab::PendingPod added;
        QTRY_VERIFY_WITH_TIMEOUT(Lab::hasRow(model, added.name), patience);
        const Outcome copied = finish(*copy);
        QVERIFY2(copied.status == 0, qPrintable(copied.err));
        QCOMPARE(Lab::inPod(u"busybox"_s, u"md5sum <%1/file; rm -r %1"_s.arg(folder)),
                 m_sandbox->shell("md5sum <file"));
        shell->write("echo still$kept; exit\n");
        QVERIFY_CONTAINS(finish(*shell).out, "still42"_L1);
    }

    void nothingOutlivesAKill_data() { workGoesOnWhenAHopDies_data(); }

    void nothingOutlivesAKill()
    {
        QFETCH(bool, isCommand);
        const Lab::Bastion bastion(*m_sandbox, "Host inner\n  HostName 127.0.0.1\n  Port 2222\n  ProxyJump Gate");
        m_sandbox->shell("mkdir run");
        m_sandbox->set(u"XDG_RUNTIME_DIR"_s, m_sandbox->path(u"run"_s));
        const QString stubborn = m_sandbox->script(
            u"stubborn"_s, "trap '' TERM HUP; tail -f \"$1\" >/dev/null & ssh -F \"$1\" -W \"$2\" Gate; wait");
        const QStringList how = isCommand ? QStringList{u"command"_s, u"--command"_s,
                                                        u"%1 %2 "_s.arg(stubborn, bastion.config) + "%h:%p"_L1}
                                          : QStringList{u"ssh://inner"_s, u"--ssh-config"_s, bastion.config};
        QCOMPARE(m_sandbox->cli(QStringList{u"proxy"_s, u"add"_s, u"Way"_s} + how).err, QString());
        const auto watch = m_sandbox->start(Sandbox::cliProgram(), u"--proxy-profile Way get pods -w"_s.split(u' '));
        QTRY_VERIFY_WITH_TIMEOUT(watch->canReadLine(), patience);
        QVERIFY(bastion.clients().size() >= 3);
        QCOMPARE(m_sandbox->shell("stat -c %a run/*"), isCommand ? QByteArray() : QByteArray("700\n"));
        watch->kill();
        QTRY_VERIFY_WITH_TIMEOUT(Lab::processesWith(m_sandbox->path()).isEmpty(), patience);
        QCOMPARE(m_sandbox->shell("ls -A run"), QByteArray());
    }

    // A jump host's ssh puts itself in the background, in a session of its own.
    void aDaemonServesWhilePodhatchRunsAndNoLonger_data() { workGoesOnWhenAHopDies_data(); }

    void aDaemonServesWhilePodhatchRunsAndNoLonger()
    {
        QFETCH(bool, isCommand);
        const Lab::Bastion bastion(*m_sandbox, "Host inner\n  HostName 127.0.0.1\n  Port 2222\n  ProxyJump Gate\n"
                                               "Host Gate\n  ControlMaster auto\n  ControlPersist 600\n  ControlPath "
                                                   + m_sandbox->path(u"shared"_s).toUtf8());
        const QStringList how = isCommand ? QStringList{u"command"_s, u"--command"_s, bastion.tunnelCommand()}
                                          : QStringList{u"ssh://inner"_s, u"--ssh-config"_s, bastion.config};
        QCOMPARE(m_sandbox->cli(QStringList{u"proxy"_s, u"add"_s, u"Way"_s} + how).err, QString());
        const auto watch = m_sandbox->start(Sandbox::cliProgram(), u"--proxy-profile Way get pods -w"_s.split(u' '));
        QTRY_VERIFY_WITH_TIMEOUT(watch->canReadLine(), patience);
        const QString title = m_sandbox->path(u"shared [mux]"_s);
        const QList<int> daemon = Lab::processesWith(title);
        QCOMPARE(daemon.size(), 1);

        for (const int client : bastion.clients()) {
            if (contentOf(u"/proc/%1/comm"_s.arg(client)) == "ssh\n")
                ::kill(client, SIGKILL);
        }
        const Lab::PendingPod added;
        QByteArray shown;
        QTRY_VERIFY_WITH_TIMEOUT((shown += watch->readAll()).contains(added.name.toUtf8()), patience);
        QCOMPARE(Lab::processesWith(title), daemon);
        watch->kill();
        QTRY_VERIFY_WITH_TIMEOUT(Lab::processesWith(m_sandbox->path()).isEmpty(), patience);
    }

    void theCommandLineAsksAtItsTerminal()
    {
        const Lab::Bastion bastion(*m_sandbox);
        m_sandbox->shell(": >ssh/known");
        m_sandbox->cli({u"proxy"_s, u"add"_s, u"Way"_s, u"ssh://coded@Gate"_s, u"--ssh-config"_s, bastion.config});
        const auto terminal = m_sandbox->start(
            u"script"_s,
            {u"-qec"_s, Sandbox::cliProgram() + " --proxy-profile Way -v exec busybox -- echo inside </dev/null"_L1,
             u"/dev/null"_s});
        QByteArray shown;
        QTRY_VERIFY_WITH_TIMEOUT((shown += terminal->readAll()).contains("(yes/no"), patience);
        terminal->write("yes\n");
        QTRY_VERIFY_WITH_TIMEOUT((shown += terminal->readAll()).contains("Password:"), patience);
        terminal->write("314159\n");
        const Outcome outcome = finish(*terminal);
        QVERIFY_CONTAINS(outcome.out, "inside"_L1);
        QVERIFY(!outcome.out.contains("314159"));
        QCOMPARE(outcome.status, 0);
    }

    void aFailedCommandIsQuoted_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("behind");
        QTest::addColumn<QString>("cause");
        const QString expired = u"sh -c 'echo Your token has expired. >&2; exit 3' %h"_s;
        const QString said = u"ended with status 3. It said: Your token has expired."_s;
        QTest::newRow("to the server") << expired << QString() << said;
        QTest::newRow("to a proxy") << expired << squid << said;
        QTest::newRow("to a bastion") << expired << u"ssh://Gate"_s << said;
        QTest::newRow("after a line of output")
            << u"sh -c 'echo Usage; sleep 0.2; echo No such flag >&2; exit 2'"_s << QString() << u"It said: Usage"_s;
        QTest::newRow("text in place of the answer")
            << u"sh -c 'echo Starting a tunnel; exec cat >/dev/null'"_s << QString()
            << u"pass on the answer. It said: Starting a tunnel"_s;
        QTest::newRow("missing") << u"no-such-tunnel %h"_s << QString() << u"no-such-tunnel: No such file"_s;
        QTest::newRow("silent") << u"sh -c 'echo Open this link >&2; sleep 60'"_s << QString()
                                << u"no answer within 3 s. It said: Open this link"_s;
    }

    void aFailedCommandIsQuoted()
    {
        QFETCH(QString, command);
        QFETCH(QString, behind);
        QFETCH(QString, cause);
        const Lab::Bastion bastion(*m_sandbox);
        if (command.contains("sleep 60"_L1))
            m_sandbox->set(u"PODHATCH_TIMEOUT"_s, u"3"_s);
        m_workspace = m_sandbox->workspace();
        const QString tunnel = Lab::assignCommand(*m_workspace, u"test"_s, command);
        if (behind.startsWith("ssh"_L1))
            bastion.assign(*m_workspace, tunnel);
        else if (!behind.isEmpty())
            Lab::assignProxy(*m_workspace, u"test"_s, behind, [&tunnel](ProxyProfile &inner) { inner.via = tunnel; });
        const ClusterPtr cluster = clusterOf(*m_workspace);
        QVERIFY_CONTAINS(failureOf(cluster), cause);
        const Report report = diagnose(cluster);
        QVERIFY(report.firstFailure());
        QCOMPARE(report.firstFailure()->step, Finding::Step::Command);
        QVERIFY_CONTAINS(report.firstFailure()->quotation, "It said: "_L1);
        QVERIFY(!report.toText().contains("It said"_L1));
    }

private:
    ClusterPtr open(const Lab::Bastion &bastion, const QString &url = u"ssh://Gate"_s)
    {
        m_workspace = m_sandbox->workspace();
        bastion.assign(*m_workspace, {}, url);
        return clusterOf(*m_workspace);
    }

    // An empty answer cancels.
    void answerWith(const QStringList &answers, std::chrono::milliseconds firstDelay = {})
    {
        m_user = std::make_unique<QObject>();
        connect(&HopQuestions::instance(), &HopQuestions::asked, m_user.get(), [=, this](const HopQuestion &question) {
            const QString answer = answers.value(m_asked.size());
            m_asked.append(question);
            QTimer::singleShot(firstDelay * int(m_asked.size() == 1), m_user.get(), [answer, id = question.id] {
                answer.isEmpty() ? HopQuestions::instance().declined(id)
                                 : HopQuestions::instance().answered(id, answer);
            });
        });
    }

    static QString failureOf(const ClusterPtr &cluster)
    {
        const Result<Table> table = Lab::listPods(cluster);
        return table ? u"It worked."_s : table.error().text();
    }

    static Report diagnose(const ClusterPtr &cluster)
    {
        const Doctor doctor(cluster, {u"default"_s, {}, {}});
        (void)QTest::qWaitFor([&doctor] { return doctor.report().finished; }, patience);
        return doctor.report();
    }

    static QString passedSteps(const Report &report)
    {
        QStringList titles;
        for (const Finding &finding : report.findings) {
            if (finding.verdict == Finding::Verdict::Passed)
                titles.append(report.title(finding));
        }
        return titles.join(", "_L1);
    }

    const QString squid = u"http://demo:demo@127.0.0.1:3128"_s;
    std::optional<Sandbox> m_sandbox;
    std::unique_ptr<Workspace> m_workspace;
    std::unique_ptr<QObject> m_user;
    QList<HopQuestion> m_asked;
};

const Suite<BastionTest> bastionSuite;

} // namespace Podhatch

#include "bastiontest.moc"
