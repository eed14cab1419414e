#include "core/config/contextmarks.h"
#include "tests/support/bastion.h"
#include "tests/support/ownnamespace.h"

#include <QScopeGuard>

#include <csignal>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

// podhatch-cli run, with the real kubectl and helm.
class LendingTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_sandbox.emplace();
        m_sandbox->shell("mkdir run");
        m_sandbox->set(u"XDG_RUNTIME_DIR"_s, m_sandbox->path(u"run"_s));
    }

    void kubectlAndHelmWork_data()
    {
        QTest::addColumn<QString>("profile");
        QTest::addColumn<QByteArray>("login");
        QTest::newRow("NTLM") << u"http://127.0.0.1:3141 --user demo --auth auto"_s << "NTLM"_ba;
        QTest::newRow("Kerberos") << u"http://localhost:3142 --auth auto"_s << "Negotiate"_ba;
    }

    void kubectlAndHelmWork()
    {
        QFETCH(QString, profile);
        QFETCH(QByteArray, login);
        const Lab::OwnNamespace space;
        m_sandbox->set(u"KRB5_CONFIG"_s, Lab::path(u"kerberos/krb5.conf"_s));
        m_sandbox->set(u"KRB5CCNAME"_s, m_sandbox->write(u"ticket"_s, contentOf(Lab::path(u"kerberos/ticket"_s))));
        m_sandbox->set(u"PODHATCH_PROXY_PASSWORD"_s, u"demo"_s);
        m_sandbox->set(u"HELM_KUBECONTEXT"_s, u"elsewhere"_s);
        QCOMPARE(m_sandbox->cli(QString("proxy add Office "_L1 + profile).split(u' ')).status, 0);
        m_sandbox->write(u"chart/Chart.yaml"_s, "{apiVersion: v2, name: note, version: 1.0.0}");
        m_sandbox->write(u"chart/templates/note.yaml"_s,
                         "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: note}\ndata: {text: '{{ .Values.text }}'}");
        m_sandbox->write(u"large"_s, randomBytes(3'000'000));
        const qsizetype logged = contentOf(Lab::path(u"squid/logins.log"_s)).size();

        const Outcome outcome =
            run(u"--context hidden --proxy-profile Office -n "_s + space.name,
                "set -e; kubectl config get-contexts -o name; echo \"$PODHATCH_PROXY_PASSWORD\"\n"
                "grep -c -e demo -e admin-token $KUBECONFIG || stat -c %a $KUBECONFIG ${KUBECONFIG%/*}\n"
                "{ helm install note chart --set text=one; helm upgrade note chart --set text=two; helm rollback note "
                "1; } >/dev/null\n"
                "kubectl get configmap note -o 'jsonpath={.data.text}'; helm uninstall note >/dev/null; echo\n"
                "kubectl -n default exec -i busybox -- md5sum <large\n"
                "KUBECTL_REMOTE_COMMAND_WEBSOCKETS=false kubectl -n default exec -i busybox -- md5sum <large");
        QCOMPARE(outcome.err, QString());
        QCOMPARE(outcome.out, "hidden\n\n0\n600\n700\none\n" + m_sandbox->shell("md5sum <large").repeated(2));
        QTRY_VERIFY_WITH_TIMEOUT(contentOf(Lab::path(u"squid/logins.log"_s)).sliced(logged).contains(login), patience);
        QCOMPARE(m_sandbox->shell("ls -A run"), QByteArray());
    }

    void lendsTheContextsLogin_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QByteArray>("user");
        QTest::newRow("a certificate") << u"--context direct"_s << "admin"_ba;
        QTest::newRow("a gateway with a path") << u"--context gateway"_s << "admin"_ba;
        QTest::newRow("impersonation") << u"--as someone --as-group a --as-group b"_s << "someone"_ba;
    }

    void lendsTheContextsLogin()
    {
        QFETCH(QString, flags);
        QTEST(run(flags, "kubectl auth whoami -o jsonpath={.status.userInfo.username}").out, "user");
    }

    // Under TLS 1.3, that refusal comes only after the handshake has seemed to work.
    void saysWhenTheServerWantsAClientCertificate()
    {
        m_sandbox->shell("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=strict "
                         "-addext subjectAltName=IP:127.0.0.1 -keyout strict.key -out strict.crt");
        const auto server = m_sandbox->start(
            u"openssl"_s,
            u"s_server -accept 127.0.0.1:0 -tls1_3 -Verify 1 -www -no_dhe -key strict.key -cert strict.crt"_s.split(
                u' '));
        const auto stop = qScopeGuard([&server] {
            server->terminate();
            finish(*server);
        });
        QTRY_VERIFY_WITH_TIMEOUT(server->canReadLine(), patience);
        const QString address = QString::fromUtf8(server->readLine()).trimmed().section(u' ', 1);
        Lab::useKubeConfig(
            *m_sandbox,
            u"server: 'https://%1', certificate-authority: '%2'"_s.arg(address, m_sandbox->path(u"strict.crt"_s)),
            u"token: any"_s);
        const Outcome outcome = run({}, "kubectl get --raw /version");
        QCOMPARE(outcome.status, 1);
        QVERIFY_CONTAINS(outcome.err, "It wants a client certificate."_L1);
    }

    void passesOnStatusAndSignals()
    {
        QCOMPARE(run({}, "exit 42").status, 42);
        QCOMPARE(m_sandbox->cli({u"run"_s, u"--"_s, u"no-such-program"_s}).status, 127);
        QCOMPARE(m_sandbox->cli({u"run"_s, u"--"_s, u"printf"_s, u"%s|"_s, {}, u"--help"_s}).out, "|--help|"_ba);
        QCOMPARE(m_sandbox->cli({u"run"_s, u"--"_s, u"cat"_s}, "input").out, "input"_ba);

        const auto trapping = startRun({}, "trap 'exit 7' TERM; echo ready; while sleep 0.1; do :; done");
        trapping->terminate();
        QCOMPARE(finish(*trapping).status, 7);
        const auto dying = startRun({}, "echo ready; exec sleep 600");
        ::kill(pid_t(dying->processId()), SIGUSR1);
        finish(*dying);
        QCOMPARE(dying->exitStatus(), QProcess::CrashExit);
        QCOMPARE(dying->exitCode(), SIGUSR1);
        QCOMPARE(m_sandbox->shell("ls -A run"), QByteArray());
    }

    void aShellsOwnKubeConfigIsSetBack()
    {
        m_sandbox->write(u".bashrc"_s, "export KUBECONFIG=/elsewhere OWN=own\n");
        const Outcome outcome = m_sandbox->run(
            u"script"_s, {u"-qec"_s, Sandbox::cliProgram() + " run --context viewer -- bash"_L1, u"/dev/null"_s},
            "echo $OWN:$(kubectl config current-context); exit\n");
        QVERIFY_CONTAINS(outcome.out, "own:viewer"_L1);
    }

    void aLoginThatHasFailedIsTriedAgain()
    {
        m_sandbox->script(u"plugin"_s, "cat \"$HOME/credential\"");
        const auto credential = [](const QByteArray &token) {
            return "{\"apiVersion\": \"client.authentication.k8s.io/v1beta1\", \"kind\": \"ExecCredential\", "
                   "\"status\": {\"token\": \""
                 + token + "\"}}";
        };
        m_sandbox->write(u"credential"_s, credential("expired"));
        m_sandbox->write(u"renewed"_s, credential("admin-token"));
        Lab::useKubeConfig(*m_sandbox, u"API"_s,
                           u"exec: {command: ./plugin, apiVersion: client.authentication.k8s.io/v1beta1}"_s);
        const Outcome outcome =
            run({}, "rm credential; kubectl get --raw /api; kubectl get --raw /api; mv renewed credential\n"
                    "until kubectl get --raw /api 2>/dev/null; do sleep 1; done");
        QVERIFY_CONTAINS(outcome.err, "podhatch-cli: The login plugin"_L1);
        QVERIFY_CONTAINS(outcome.out, "APIVersions"_L1);
    }

    void endsWithPodhatchEvenIfThatIsKilled()
    {
        const auto lender = startRun({}, "cp $KUBECONFIG kept; echo ready; exec tail -f $HOME/kept");
        lender->kill();
        QTRY_VERIFY_WITH_TIMEOUT(Lab::processesWith(m_sandbox->path()).isEmpty(), patience);
        QCOMPARE(m_sandbox->shell("ls -A run; kubectl --kubeconfig kept get pods 2>&1 | tail -n 1 | grep -c refused"),
                 "1\n"_ba);
    }

    void servesOnlyItsUserItsTokenAndItsCluster()
    {
        const auto lender = startRun(u"--context gateway"_s, "cp $KUBECONFIG kept; echo ready; read -r _");
        const auto kubectl = [this](const QByteArray &words, const QByteArray &wrapper = {}) {
            return m_sandbox->shell(wrapper + " kubectl --kubeconfig kept " + words + " 2>&1");
        };
        QVERIFY_CONTAINS(kubectl("get --raw /version"), "gitVersion"_L1);
        QVERIFY_CONTAINS(kubectl("get --raw /version --token guess"), "takes only the token"_L1);
        QVERIFY_CONTAINS(kubectl("get --raw /version --server https://10.88.0.1/v4 --tls-server-name podhatch.invalid"),
                         "only to its own cluster"_L1);
        QVERIFY_CONTAINS(kubectl("get --raw /%252e%252e/version"), "only to its own cluster"_L1);
        QVERIFY_CONTAINS(kubectl("get --raw /version --server https://10.88.0.1:6443"), "Forbidden"_L1);
        if (getuid() == 0) {
            m_sandbox->shell("chmod 755 . kept; cp -L $(command -v kubectl) kubectl");
            const QByteArray said = kubectl("get --raw /version", "PATH=$HOME:$PATH setpriv --reuid 65534");
            QVERIFY2(said.contains("reset by peer") || said.contains("EOF"), said.constData());
        }
        lender->write("\n");
        QCOMPARE(finish(*lender).status, 0);
    }

    void followsTheMarksOfTheContext()
    {
        const Lab::OwnNamespace space;
        const auto workspace = m_sandbox->workspace();
        const auto mark = [&](const ContextMarks &marks) {
            marks.store(workspace->settings(), idOf(*workspace));
            return bool(workspace->settings().flush());
        };
        const QString flags = "-n "_L1 + space.name;
        const QByteArray tries = "exec 2>&1; kubectl auth can-i get pods; kubectl -n default exec busybox -- echo "
                                 "inside; kubectl create configmap made";
        QVERIFY(mark({.isProduction = true}));
        QByteArray said = run(flags, tries).out;
        QVERIFY2(said.startsWith("yes\ninside\n") && said.contains("run --yes"), said.constData());
        QCOMPARE(run(flags + " --yes"_L1, "kubectl create configmap confirmed").status, 0);

        const auto open = startRun({}, "exec kubectl exec busybox -- sh -c 'while echo ready; do sleep 1; done'");
        QVERIFY(mark({.isReadOnly = true}));
        QTRY_COMPARE_WITH_TIMEOUT(open->state(), QProcess::NotRunning, patience);
        said = run(flags + " --yes"_L1, tries).out;
        QVERIFY2(said.startsWith("yes\n") && !said.contains("inside") && said.count("is marked read-only") == 2,
                 said.constData());
        QVERIFY_CONTAINS(
            run({},
                "kubectl port-forward pod/web :8080 >said & until [ -s said ]; do sleep 0.1; done; kill $!; cat said")
                .out,
            "Forwarding from"_L1);
        QCOMPARE(space.kubectl(u"get configmap made confirmed --ignore-not-found -o name"_s).trimmed(),
                 u"configmap/confirmed"_s);
    }

    void saysWhyTheRouteFails()
    {
        m_sandbox->cli(u"proxy add Office http://127.0.0.1:3128 --user demo"_s.split(u' '));
        m_sandbox->set(u"PODHATCH_PROXY_PASSWORD"_s, u"wrong for lending"_s);
        const Lab::SquidLog log;
        const Outcome outcome = run(u"--proxy-profile Office"_s, "kubectl get pods; kubectl get nodes");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.err.count("podhatch-cli: The proxy 127.0.0.1:3128 rejected the password"_L1), 1);
        QTRY_COMPARE_WITH_TIMEOUT(log.lines(u"/407"_s).size(), 1, patience);
    }

private:
    static QStringList arguments(const QString &flags, const QByteArray &script)
    {
        return QStringList{u"run"_s} + flags.split(u' ', Qt::SkipEmptyParts)
             + QStringList{u"--"_s, u"sh"_s, u"-c"_s, QString::fromUtf8(script)};
    }

    Outcome run(const QString &flags, const QByteArray &script) const
    {
        return m_sandbox->cli(arguments(flags, script));
    }

    // Returns once the script has printed a line.
    std::unique_ptr<QProcess> startRun(const QString &flags, const QByteArray &script) const
    {
        std::unique_ptr<QProcess> process = m_sandbox->start(Sandbox::cliProgram(), arguments(flags, script));
        if (!QTest::qWaitFor([&process] { return process->canReadLine(); }, patience))
            qFatal("The command did not start: %s", process->readAllStandardError().constData());
        return process;
    }

    std::optional<Sandbox> m_sandbox;
};

const Suite<LendingTest> lendingSuite;

} // namespace Podhatch

#include "lendingtest.moc"
