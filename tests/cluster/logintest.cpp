#include "core/base/text.h"
#include "tests/support/lab.h"

#include <QJsonDocument>
#include <QSignalSpy>
#include <QThread>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Exec plugins and OIDC.
class LoginTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_sandbox = std::make_unique<Sandbox>(); }

    void launchesOnceHoweverManyWait()
    {
        const auto workspace = withPlugin("sleep 1; give admin-token");
        QCOMPARE(launches(), 0);
        const ClusterPtr cluster = clusterOf(*workspace);
        int answered = 0;
        for (int i = 0; i < 10; ++i)
            listTable(cluster, ResourceQuery::pods(u"default"_s), workspace.get())
                ->then([&answered](const Result<Table> &table) { answered += table ? 1 : 0; });
        QVERIFY(Lab::exec(cluster, u"busybox"_s, {"true"}));
        QTRY_COMPARE_WITH_TIMEOUT(answered, 10, patience);
        QCOMPARE(launches(), 1);
    }

    void renewsWhenTheTokenRunsOut()
    {
        const auto workspace = withPlugin("give admin-token \"$(date -u -d '+3 seconds' +%FT%TZ)\"");
        const ClusterPtr cluster = clusterOf(*workspace);
        QVERIFY(Lab::listPods(cluster));
        QTRY_VERIFY_WITH_TIMEOUT(Lab::exec(cluster, u"busybox"_s, {"true"}) && launches() == 2, patience);
    }

    void aClockThatIsOffCausesNoLoop()
    {
        const auto workspace = withPlugin("give admin-token 2001-01-01T00:00:00Z");
        const ClusterPtr cluster = clusterOf(*workspace);
        QVERIFY(Lab::listPods(cluster) && Lab::listPods(cluster));
        QCOMPARE(launches(), 1);
    }

    void renewsOnceOnA401_data()
    {
        QTest::addColumn<bool>("byExec");
        QTest::newRow("list") << false;
        QTest::newRow("exec") << true;
    }

    void renewsOnceOnA401()
    {
        QFETCH(bool, byExec);
        const auto workspace =
            withPlugin("if [ $(wc -l <~/launches) = 1 ]; then give revoked; else give admin-token; fi");
        QVERIFY(byExec ? bool(Lab::exec(clusterOf(*workspace), u"busybox"_s, {"true"}))
                       : bool(Lab::listPods(clusterOf(*workspace))));
        QCOMPARE(launches(), 2);
    }

    void waitsForTheUserAfterAFailure_data()
    {
        QTest::addColumn<QByteArray>("plugin");
        QTest::addColumn<int>("runs");
        QTest::newRow("it fails") << QByteArray("exit 1") << 1;
        QTest::newRow("its tokens are refused") << QByteArray("give bad-$$") << 2;
    }

    void waitsForTheUserAfterAFailure()
    {
        QFETCH(QByteArray, plugin);
        QFETCH(int, runs);
        const auto workspace = withPlugin("[ -e ~/fixed ] && { give admin-token; exit; }\n" + plugin);
        const ClusterPtr cluster = clusterOf(*workspace);
        ResourceModel model;
        model.watch(cluster, ResourceQuery::pods(u"default"_s));
        QTRY_COMPARE_WITH_TIMEOUT(model.state().phase, WatchState::Phase::Stopped, patience);
        QVERIFY(!Lab::listPods(cluster) && !Lab::exec(cluster, u"busybox"_s, {"true"}));
        QCOMPARE(launches(), runs);

        m_sandbox->write(u"fixed"_s, {});
        cluster->retry();
        QTRY_COMPARE_WITH_TIMEOUT(model.state().phase, WatchState::Phase::Live, patience);
    }

    void showsItsWordsWhileItWaitsAndCanBeCancelled()
    {
        const auto workspace = withPlugin("sleep 600 & echo $! >~/child; echo 'Enter the code ABCD' >&2; wait");
        PluginHost &host = workspace->plugins();
        QByteArray words;
        connect(&host, &PluginHost::printed, workspace.get(), [&](int run, const QByteArray &output) {
            if ((words += output).contains("ABCD"))
                emit host.cancelled(run);
        });
        QVERIFY_CONTAINS(Lab::listPods(clusterOf(*workspace)).error().message, "was cancelled"_L1);
        const QString child =
            "/proc/"_L1 + QString::fromUtf8(contentOf(m_sandbox->path(u"child"_s)).trimmed()) + "/cmdline"_L1;
        QTRY_VERIFY_WITH_TIMEOUT(contentOf(child).isEmpty(), patience);
    }

    void namesWhatWentWrong_data()
    {
        QTest::addColumn<QByteArray>("plugin");
        QTest::addColumn<QString>("message");
        QTest::newRow("advice") << QByteArray("echo 'Run corp-login first' >&2; exit 3")
                                << "failed with exit status 3. It said: Run corp-login first";
        QTest::newRow("banner") << QByteArray("echo 'Update available!'; give SECRET")
                                << "something other than an ExecCredential";
        QTest::newRow("silent") << QByteArray("true") << "printed no credentials";
        QTest::newRow("other version") << QByteArray("give SECRET | sed s/v1beta1/v1/")
                                       << "answered in client.authentication.k8s.io/v1, but";
        QTest::newRow("half a pair") << QByteArray("give SECRET | sed s/token/clientKeyData/")
                                     << "only one of a client certificate and its key";
        QTest::newRow("header injection") << QByteArray("give 'SECRET\\r\\nX: y'") << "control character";
        QTest::newRow("flood") << QByteArray("yes SECRET") << "more than the limit";
    }

    void namesWhatWentWrong()
    {
        QFETCH(QByteArray, plugin);
        QFETCH(QString, message);
        const QString error = Lab::listPods(clusterOf(*withPlugin(plugin))).error().text();
        QVERIFY_CONTAINS(error, message);
        QVERIFY(!error.contains("SECRET"_L1));
    }

    void takesYaml()
    {
        QVERIFY(Lab::listPods(
            clusterOf(*withPlugin("printf 'kind: ExecCredential\\napiVersion: "
                                  "client.authentication.k8s.io/v1beta1\\nstatus:\\n  token: admin-token\\n'"))));
    }

    void saysWhereItLookedForAMissingPlugin()
    {
        Lab::useKubeConfig(
            *m_sandbox, u"API"_s,
            u"exec: {command: fake-auth, apiVersion: client.authentication.k8s.io/v1beta1, installHint: \"Get it from \\e[1mIT\"}"_s);
        m_sandbox->set(u"PATH"_s, u"/usr/bin:/nowhere"_s);
        const QString user = QString::fromUtf8(m_sandbox->run(u"id"_s, {u"-un"_s}).out.trimmed());
        QCOMPARE(
            m_sandbox->cli({u"get"_s, u"pods"_s}).err,
            u"podhatch-cli: The login plugin \"fake-auth\" was not found, running as the user %1. The PATH searched was: /usr/bin:/nowhere. Get it from IT\n"_s
                .arg(user));
    }

    void aPluginThatNeedsATerminalSaysSoInAScript()
    {
        withPlugin("give admin-token", u", interactiveMode: Always"_s);
        QVERIFY_CONTAINS(m_sandbox->cli({u"get"_s, u"pods"_s}).err, "needs a terminal"_L1);
        QCOMPARE(launches(), 0);
    }

    void getsTheProxyAndOnlyByChoiceItsPassword()
    {
        m_sandbox->set(u"PODHATCH_PROXY_PASSWORD"_s, u"demo"_s);
        m_sandbox->set(u"https_proxy"_s, u"http://stale:1"_s);
        const auto workspace =
            withPlugin("env >~/env; give admin-token", u", provideClusterInfo: true, env: [{name: OWN, value: 007}]"_s);
        const auto seen = [&](bool share) {
            Lab::assignProxy(*workspace, {}, u"http://demo@127.0.0.1:3128"_s, [share](ProxyProfile &profile) {
                profile.bypass = u".corp, 192.0.2.0/24"_s;
                profile.sharePasswordWithPlugins = share;
            });
            const bool listed = bool(Lab::listPods(clusterOf(*workspace)));
            return environmentOf(
                listed ? QString::fromUtf8(contentOf(m_sandbox->path(u"env"_s))).split(u'\n', Qt::SkipEmptyParts)
                       : QStringList());
        };

        const QProcessEnvironment guarded = seen(false);
        QCOMPARE(guarded.value(u"https_proxy"_s), u"http://127.0.0.1:3128"_s);
        QCOMPARE(guarded.value(u"NO_PROXY"_s), u".corp,192.0.2.0/24"_s);
        QCOMPARE(guarded.value(u"OWN"_s), u"007"_s);
        QVERIFY(!guarded.contains(u"PODHATCH_PROXY_PASSWORD"_s));
        const QJsonValue info =
            QJsonDocument::fromJson(guarded.value(u"KUBERNETES_EXEC_INFO"_s).toUtf8())[u"spec"][u"cluster"];
        QCOMPARE(info[u"certificate-authority-data"].toString().toLatin1(),
                 contentOf(Lab::path(u"ca.crt"_s)).toBase64());
        QCOMPARE(seen(true).value(u"HTTPS_PROXY"_s), u"http://demo:demo@127.0.0.1:3128"_s);
    }

    void followsARotatedTokenFile()
    {
        m_sandbox->write(u"token"_s, "rotated-out");
        Lab::useKubeConfig(*m_sandbox, u"API"_s, u"tokenFile: token"_s);
        const auto workspace = m_sandbox->workspace();
        const ClusterPtr cluster = clusterOf(*workspace);
        QCOMPARE(Lab::listPods(cluster).error().kind, Error::Kind::Unauthorized);
        m_sandbox->write(u"token"_s, "admin-token");
        QVERIFY(Lab::listPods(cluster));
    }

    void oidcRefreshesThroughTheProfileAndKubectlCarriesOn()
    {
        const QString file = withOidc(u"login.lab.test"_s, "valid-"_L1 + QLatin1String(randomToken()));
        m_sandbox->cli(
            {u"proxy"_s, u"add"_s, u"office"_s, u"127.0.0.1:3128"_s, u"--user=demo"_s, u"--no-proxy=10.88.0.1"_s});
        m_sandbox->set(u"PODHATCH_PROXY_PASSWORD"_s, u"demo"_s);

        // The refresh token works once, so all three succeed only if they take turns.
        std::vector<std::unique_ptr<QProcess>> rivals(3);
        for (auto &rival : rivals)
            rival = m_sandbox->start(Sandbox::cliProgram(), {u"--proxy-profile=office"_s, u"get"_s, u"pods"_s});
        for (const auto &rival : rivals) {
            const Outcome outcome = finish(*rival);
            QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        }
        QVERIFY(!QFile::exists(file + ".lock"_L1));
        QVERIFY(m_sandbox->run(Lab::path(u"bin/kubectl"_s), {u"auth"_s, u"whoami"_s}).out.contains("oidc:tester"));
    }

    void oidcSpendsNoTokenThatItCannotSave()
    {
        const QString file = withOidc(u"10.88.0.1"_s, "valid-"_L1 + QLatin1String(randomToken()));
        const QString lock = m_sandbox->write(u"kubeconfig.lock"_s, {});
        QVERIFY_CONTAINS(m_sandbox->cli({u"get"_s, u"pods"_s}).err, lock);
        QVERIFY(QFile::remove(lock));
        QCOMPARE(m_sandbox->cli({u"get"_s, u"pods"_s}).status, 0);
    }

    void oidcFinishesItsWriteBeforeObeyingASignal()
    {
        const QString file = withOidc(u"10.88.0.1"_s, "valid-slow-"_L1 + QLatin1String(randomToken()));
        const auto program = m_sandbox->start(Sandbox::cliProgram(), {u"get"_s, u"pods"_s});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(file + ".lock"_L1), patience);
        program->terminate();
        QCOMPARE(finish(*program).status, -1);
        QVERIFY(!QFile::exists(file + ".lock"_L1));
        QVERIFY(!contentOf(file).contains("valid-slow-"));
    }

    void oidcReportsARefusal()
    {
        const QByteArray before = contentOf(withOidc(u"10.88.0.1"_s, u"SECRET"_s));
        const QString error = m_sandbox->cli({u"get"_s, u"pods"_s}).err;
        QVERIFY_CONTAINS(error, "refused the refresh token: invalid_grant"_L1);
        QVERIFY(!error.contains("SECRET"_L1));
        QCOMPARE(contentOf(m_sandbox->path(u"kubeconfig"_s)), before);
    }

private:
    std::unique_ptr<Workspace> withPlugin(const QByteArray &body, const QString &fields = {})
    {
        m_sandbox->script(u"plugin"_s,
                          "echo >>~/launches\ngive() { printf "
                          "'{\"kind\":\"ExecCredential\",\"apiVersion\":\"client.authentication.k8s.io/v1beta1\","
                          "\"status\":{\"token\":\"%s\",\"expirationTimestamp\":\"%s\"}}' \"$1\" \"$2\"; }\n"
                              + body);
        Lab::useKubeConfig(
            *m_sandbox, u"API"_s,
            u"exec: {command: ./plugin, apiVersion: client.authentication.k8s.io/v1beta1%1}"_s.arg(fields));
        return m_sandbox->workspace({{}, {}, {}, PluginHost::Console::Provided});
    }

    QString withOidc(const QString &host, const QString &refreshToken)
    {
        return Lab::useKubeConfig(
            *m_sandbox, u"API"_s,
            u"auth-provider: {name: oidc, config: {idp-issuer-url: 'https://%1:5556', client-id: podhatch, "
            u"idp-certificate-authority: LAB/ca.crt, id-token: a.e30.c, refresh-token: %2}}"_s.arg(host, refreshToken));
    }

    int launches() const { return int(contentOf(m_sandbox->path(u"launches"_s)).size()); }

    std::unique_ptr<Sandbox> m_sandbox;
};

const Suite<LoginTest> loginSuite;

} // namespace Podhatch

#include "logintest.moc"
