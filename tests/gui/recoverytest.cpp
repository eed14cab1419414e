#include "core/files/localfilesystem.h"
#include "core/terminal/screen.h"
#include "core/terminal/shellsession.h"
#include "tests/gui/user.h"
#include "tests/gui/workload.h"
#include "tests/support/suite.h"
#include "ui/features/forwards/forwardrow.h"
#include "ui/features/logs/logtab.h"
#include "ui/features/transfers/transferlist.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// A window with a table, both kinds of shell, a log, a forward and a copy under way meets each fault. It stops
// servers, so CTest gives it a lab of its own.
class RecoveryTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_pod.emplace();
        m_link.emplace(QStringList{u"--mbit=8"_s});
        m_sandbox.emplace();
        m_sandbox->set(u"HTTPS_PROXY"_s, m_link->proxyUrl());
        m_sandbox->set(u"PODHATCH_TIMEOUT"_s, u"5"_s);
        Lab::kubectl(u"create serviceaccount tester"_s.split(u' '));
        Lab::kubectl(
            u"create clusterrolebinding tester --clusterrole cluster-admin --serviceaccount default:tester"_s.split(
                u' '));
        m_sandbox->script(u"plugin"_s, "unset HTTPS_PROXY; cd " + Lab::path({}).toUtf8()
                                           + "\nbin/kubectl --kubeconfig kubeconfig create token tester >~/token\n"
                                             "printf '{\"apiVersion\": \"client.authentication.k8s.io/v1beta1\", "
                                             "\"status\": {\"token\": \"%s\"}}' $(cat ~/token)");
        Lab::useKubeConfig(
            *m_sandbox, u"API"_s,
            u"exec: {command: ./plugin, apiVersion: client.authentication.k8s.io/v1beta1, interactiveMode: Never}"_s);

        m_user.emplace(*m_sandbox, StartPlace{{}, {}, false, m_pod->name, CommandId::shell});
        QTRY_SHOWS(*m_user, "terminal", "#"_L1);
        const ClusterPtr cluster = clusterOf(*m_user->workspace);
        m_user->window.findChild<Desk *>()->run(CommandId::logs, Subject::of({m_pod->object(cluster)}));
        QTRY_SHOWS(*m_user, "logView", "1\n"_L1);
        m_user->window.findChild<TransferList *>()->addRow(new ForwardRow({m_pod->object(cluster), u"7"_s, localPort}));
        m_user->see("browserButton");

        m_lastingScreen = std::make_unique<Screen>();
        const Lasting lasting{m_sandbox->path(u"shells"_s), std::chrono::hours(1)};
        m_lasting = std::make_unique<ShellSession>(
            cluster, ShellLaunch{.container = {u"default"_s, m_pod->name, {}}, .lasting = lasting}, *m_lastingScreen);
        m_lasting->write("n=41; echo $n!\r");
        QTRY_VERIFY_WITH_TIMEOUT(m_lastingScreen->allText().contains("41!"_L1), patience);

        m_content = randomBytes(5'000'000);
        m_transfer = std::make_unique<Transfer>(CopyRequest{std::make_shared<LocalFileSystem>(),
                                                            {m_sandbox->write(u"file"_s, m_content).toUtf8()},
                                                            Lab::filesOf(cluster, m_pod->name),
                                                            "/tmp"});
        const qint64 before = m_link->bytesCarried();
        m_transfer->start();
        QTRY_VERIFY_WITH_TIMEOUT(m_link->bytesCarried() > before + 500'000, patience);
    }

    void cleanup()
    {
        m_transfer.reset();
        m_lasting.reset();
        m_user.reset();
    }

    void theProxyRestarts()
    {
        Lab::control("stop squid");
        windowSays("The proxy"_L1);
        Lab::control("start squid");
        everythingCarriesOn(false);
    }

    void theApiServerRestarts()
    {
        Lab::control("stop apiserver");
        windowSays("answered, but it cannot reach"_L1);
        Lab::control("start apiserver");
        everythingCarriesOn(false);
    }

    void connectionsGoSilent()
    {
        m_link->silence();
        windowSays("Nothing has come from"_L1);
        everythingCarriesOn(false);
    }

    void theTokenExpires()
    {
        const QByteArray old = contentOf(m_sandbox->path(u"token"_s));
        Lab::kubectl(u"delete serviceaccount tester"_s.split(u' '));
        Lab::kubectl(u"create serviceaccount tester"_s.split(u' '));
        const QStringList withOld{
            u"--context=hidden"_s, u"--cluster=direct"_s, u"--token"_s, QString::fromUtf8(old), u"get"_s, u"pods"_s};
        QTRY_COMPARE_WITH_TIMEOUT(Lab::kubectl(withOld).status, 1, longest);
        // Open connections are not checked again, so they are made to end.
        Lab::control("stop squid");
        Lab::control("start squid");
        everythingCarriesOn(false);
        QVERIFY(contentOf(m_sandbox->path(u"token"_s)) != old);
    }

    void theProcessIsSuspended()
    {
        const QByteArray seconds = qEnvironmentVariable("PODHATCH_TEST_SUSPEND", u"120"_s).toLatin1();
        const auto sleeper = m_sandbox->start(
            u"sh"_s, {u"-c"_s, QString::fromLatin1("kill -STOP $PPID; sleep " + seconds + "; kill -CONT $PPID")});
        QVERIFY(sleeper->waitForFinished(-1));
        everythingCarriesOn(true);
    }

    void thePodIsDeleted()
    {
        Lab::kubectl({u"delete"_s, u"pod"_s, m_pod->name});
        QTRY_SHOWS(*m_user, "logView", "The pod was deleted."_L1);
        QTRY_SHOWS(*m_user, "transferStatus", "is waiting"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(!m_user->rowsOf("resourceTable").contains(m_pod->name), patience);
        QTRY_VERIFY_WITH_TIMEOUT(m_transfer->state() == Transfer::State::Ended, longest);
        QVERIFY_CONTAINS(m_transfer->result().error.value().message, m_pod->name);
        User::press(u"ctrl+Prior"_s);
        m_user->see("shellNotice");
        m_pod->replace();
        QTRY_COMPARE_WITH_TIMEOUT(echoOf("back", localPort, patience), "back"_ba, patience);
    }

private:
    static constexpr quint16 localPort = 17007;
    static constexpr int longest = 120'000;

    void windowSays(QLatin1String cause) const
    {
        QTRY_VERIFY2_WITH_TIMEOUT(m_user->textOf("resourceBanner").contains(cause),
                                  qPrintable(m_user->textOf("resourceBanner")), longest);
        QVERIFY_CONTAINS(m_user->textOf("resourceBanner"), "This list is out of date"_L1);
    }

    void everythingCarriesOn(bool keepsTheShell)
    {
        QTRY_COMPARE_WITH_TIMEOUT(Lab::kubectl({u"exec"_s, m_pod->name, u"--"_s, u"true"_s}).status, 0, longest);
        const Lab::PendingPod added;
        QTRY_VERIFY_WITH_TIMEOUT(
            m_user->rowsOf("resourceTable").contains(added.name) && !m_user->sees("resourceBanner"), longest);
        const qint64 written = Lab::kubectl({u"logs"_s, m_pod->name, u"--tail=1"_s}).out.trimmed().toLongLong();
        QVERIFY(written > 0);
        QTRY_VERIFY_WITH_TIMEOUT(countedTo(m_user->see<LogTab>("logTab")->document()) > written, longest);
        QTRY_COMPARE_WITH_TIMEOUT(echoOf("ping", localPort, patience), "ping"_ba, longest);
        QTRY_VERIFY_WITH_TIMEOUT(m_transfer->state() == Transfer::State::Ended, longest);
        QVERIFY_WHOLE(m_transfer->result());
        QCOMPARE(Lab::inPod(m_pod->name, u"md5sum </tmp/file"_s), md5sumOf(m_content));

        m_lasting->write("echo $((++n))!\r");
        QTRY_VERIFY_WITH_TIMEOUT(m_lastingScreen->allText().contains("42!"_L1), longest);

        // A shell without the agent cannot be taken up again, so it says so and offers a new one.
        User::press(u"ctrl+Prior"_s);
        if (!keepsTheShell) {
            QTRY_SHOWS(*m_user, "shellNotice", "The connection was lost"_L1);
            m_user->click("retryButton");
            QTRY_VERIFY_WITH_TIMEOUT(m_user->textOf("terminal").count(u'#') > 1, patience);
        }
        m_user->click("terminal");
        User::type(u"echo $((6 * 7))\n"_s);
        QTRY_SHOWS(*m_user, "terminal", "\n42\n"_L1);
    }

    std::optional<CountingPod> m_pod;
    std::optional<Lab::BadLink> m_link;
    std::optional<Sandbox> m_sandbox;
    std::optional<User> m_user;
    std::unique_ptr<Transfer> m_transfer;
    std::unique_ptr<Screen> m_lastingScreen;
    std::unique_ptr<ShellSession> m_lasting;
    QByteArray m_content;
};

const Suite<RecoveryTest> recoverySuite;

} // namespace Podhatch

#include "recoverytest.moc"
