#include "core/base/log.h"
#include "core/base/text.h"
#include "core/doctor/supportreport.h"
#include "core/files/localfilesystem.h"
#include "core/terminal/screen.h"
#include "core/terminal/shellsession.h"
#include "tests/support/lab.h"
#include "tests/support/ownnamespace.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The log, as -v prints it and as the support report holds it.
class SupportTest : public QObject
{
    Q_OBJECT

    static void verifyHasLines(const QString &log, const QStringList &patterns)
    {
        for (const QString &pattern : patterns)
            QVERIFY2(log.contains(QRegularExpression(pattern)), qPrintable(pattern + u'\n' + log));
    }

    // The text, and what anything in it gives when it is read as base64 from any of the four possible starts.
    static QByteArray withBase64Decoded(const QString &text)
    {
        QByteArray all = text.toUtf8();
        for (const QRegularExpressionMatch &run : QRegularExpression(u"[\\w+/-]{8,}"_s).globalMatch(text)) {
            const QByteArray encoded = run.captured().toLatin1().replace('-', '+').replace('_', '/');
            for (int start = 0; start < 4; ++start)
                all += '\n' + QByteArray::fromBase64(encoded.mid(start));
        }
        return all;
    }

    // Empty if there is none.
    static QString secretIn(const QString &text)
    {
        const QByteArray readings = withBase64Decoded(text);
        const QByteArray keyLine = contentOf(Lab::path(u"admin.key"_s)).split('\n').at(1);
        for (const QByteArray &secret : {"PLANTED"_ba, "admin-token"_ba, "p@ss"_ba, "p%40ss"_ba, keyLine,
                                         "\"iss\""_ba,    // The claims of an ID token.
                                         "valid-"_ba,     // A refresh token.
                                         "NTLMSSP"_ba}) { // A message of NTLM.
            if (readings.contains(secret))
                return QString::fromUtf8(secret);
        }
        // Each relay makes up its own secret, so anything of that shape counts.
        return QRegularExpression(u"[0-9a-f]{64}"_s).match(QString::fromLatin1(readings)).captured();
    }

    static void verifyHasNoSecret(const QString &text)
    {
        const QString found = secretIn(text);
        QVERIFY2(found.isEmpty(), qPrintable(found + u'\n' + text));
    }

    static QString reportOf(const ClusterPtr &cluster, std::chrono::milliseconds wait = std::chrono::seconds(50))
    {
        const Result<QString> text = await(gatherSupportReport(cluster, u"default"_s, nullptr, wait));
        return text ? *text : text.error().text();
    }

    std::optional<Lab::OwnNamespace> m_space;

private slots:
    void initTestCase()
    {
        Log::start(0);
        m_space.emplace();
        m_space->create({u"{apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {a: PLANTED}}"_s});
    }

    void cleanupTestCase() { m_space.reset(); }

    void theSearchFindsWhatItLooksFor()
    {
        for (const QByteArray &leak : {"PLANTED"_ba, "a:PLANTED"_ba, "odd:p@ss:w"_ba, "Bearer admin-token"_ba,
                                       randomToken(32), contentOf(Lab::path(u"admin.key"_s))}) {
            QVERIFY(!secretIn(QString::fromUtf8(leak)).isEmpty());
            QVERIFY(!secretIn("GET /a/"_L1 + QLatin1String(leak.toBase64()) + " failed"_L1).isEmpty());
        }
    }

    void spellingsOfV_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<bool>("showsSteps");
        QTest::addColumn<bool>("showsRequests");
        for (const char *line :
             {"-v get pod gnu", "get pod -v gnu", "get pod gnu -v=6", "-v 6 get pod gnu", "get pod gnu --v=9",
              "get pod gnu --v 10", "get -v6 pod gnu", "get -vn default pod gnu"})
            QTest::newRow(line) << line << true << true;
        QTest::newRow("level 2") << "get pod gnu -v=2" << true << false;
        QTest::newRow("level 0") << "get pod gnu -v 0" << false << false;
        QTest::newRow("none") << "get pod gnu" << false << false;
    }

    void spellingsOfV()
    {
        QFETCH(QString, line);
        QFETCH(bool, showsSteps);
        QFETCH(bool, showsRequests);
        const Outcome outcome = Sandbox().cli(line.split(u' ') << u"-oname"_s);
        QCOMPARE(outcome.out, QByteArray("pod/gnu\n"));
        QCOMPARE(!outcome.err.isEmpty(), showsSteps);
        QCOMPARE(outcome.err.contains("http: GET /api/v1/namespaces/default/pods/gnu "_L1), showsRequests);
    }

    void aPortIsNotALevel()
    {
        const Sandbox sandbox;
        QVERIFY_CONTAINS(sandbox.cli(u"port-forward gnu -v 99999"_s.split(u' ')).err,
                         "\"99999\" is not LOCAL:REMOTE"_L1);
        QVERIFY_CONTAINS(sandbox.cli(u"get pods -v=all"_s.split(u' ')).err, "-v takes a level"_L1);
    }

    void theWindowPrintsItsLog()
    {
        Sandbox sandbox;
        Lab::useKubeConfig(sandbox, u"API"_s, u"token: admin-token"_s);
        sandbox.set(u"QT_QPA_PLATFORM"_s, u"offscreen"_s);
        const auto window = sandbox.start(Sandbox::cliProgram().chopped(4), {u"-v"_s, u"--context=test"_s});
        QString printed;
        const auto shows = [&](const QString &text) {
            printed += QString::fromUtf8(window->readAllStandardError());
            return printed.contains(text);
        };
        QTRY_VERIFY2_WITH_TIMEOUT(shows(u"watch: Watching pods"_s), qPrintable(printed), patience);
        window->kill();
        finish(*window);
        verifyHasLines(printed, {uR"(http: GET /api/v1/namespaces/default/pods after \d+ ms: 200)"_s});
        verifyHasNoSecret(printed);
    }

    void plantedSecretsStayOut_data()
    {
        QTest::addColumn<QString>("cluster");
        QTest::addColumn<QString>("user");
        QTest::addColumn<QString>("proxy"); // A profile's URL, or else HTTPS_PROXY.
        QTest::addColumn<bool>("works");
        QTest::addColumn<QString>("line");
        const auto row = [](const char *name, const QString &cluster, const QString &user, const QString &proxy,
                            bool works,
                            const char *line) { QTest::newRow(name) << cluster << user << proxy << works << line; };
        const QString api = u"API"_s;
        const QString token = u"token: admin-token"_s;
        const QString odd = "http://odd:"_L1 + QByteArray(Lab::oddPassword).toPercentEncoding() + "@127.0.0.1:"_L1;
        const QString plugin =
            u"exec: {command: ./plugin, apiVersion: client.authentication.k8s.io/v1beta1, env: [{name: A, value: PLANTED}], args: [%1, PLANTED]}"_s;
        const QString oidc =
            u"auth-provider: {name: oidc, config: {idp-issuer-url: 'https://10.88.0.1:5556', idp-certificate-authority: LAB/ca.crt, client-id: podhatch, client-secret: PLANTED, refresh-token: %1}}"_s;
        const QString key = QString::fromLatin1(contentOf(Lab::path(u"admin.key"_s)).toBase64());
        const QString gateway = u"server: 'https://%110.88.0.1/k8s/clusters/c-1', certificate-authority: LAB/ca.crt"_s;

        row("token, and a profile", api, token, "profile "_L1 + odd + "3128"_L1, true, "dial: .*127.0.0.1:3128");
        row("wrong password for NTLM", api, token, "profile "_L1 + odd + "3141"_L1, false,
            "dial: Logging in at .* by NTLM");
        row("token file, and HTTPS_PROXY", api, u"tokenFile: token"_s, odd + "3128"_L1, true, "route: .*HTTPS_PROXY");
        row("client key, and proxy-url", u"API, proxy-url: '%13128'"_s.replace("%1"_L1, odd),
            "client-certificate: LAB/admin.crt, client-key-data: "_L1 + key, {}, true, "route: .*proxy-url");
        row("password", QString(gateway).remove("%1"_L1),
            u"username: odd, password: '%1'"_s.arg(QString::fromUtf8(Lab::oddPassword)), {}, true, "auth: Using");
        row("plugin", api, plugin.arg(0), {}, true, "auth: The login plugin .* ended with status 0");
        row("OIDC", api, oidc.arg("valid-PLANTED-UNIQUE"_L1), {}, true, "auth: Refreshing");
        row("plugin that fails", api, plugin.arg(3), {}, false, "auth: No credentials: .*exit status 3");
        row("OIDC that fails", api, oidc.arg("PLANTED"_L1), {}, false, "auth: No credentials: .*invalid_grant");
        row("wrong token", api, u"token: PLANTED"_s, {}, false, "http: GET .* ms: 401");
        row("wrong login in the server's URL", QString(gateway).replace("%1"_L1, "a:PLANTED@"_L1), {}, {}, false,
            "http: GET .* ms: 401");
        row("wrong proxy password", api, token, u"http://demo:PLANTED@127.0.0.1:3128"_s, false,
            "rejected the password");
    }

    void plantedSecretsStayOut()
    {
        QFETCH(QString, cluster);
        QFETCH(QString, user);
        QFETCH(QString, proxy);
        QFETCH(bool, works);
        QFETCH(QString, line);
        Sandbox sandbox;
        // A refresh token works once, so the command line and the report each get their own.
        const auto writeKubeConfig = [&] {
            Lab::useKubeConfig(sandbox, cluster, QString(user).replace("UNIQUE"_L1, QLatin1String(randomToken(4))));
        };
        writeKubeConfig();
        sandbox.write(u"token"_s, "admin-token");
        sandbox.script(u"plugin"_s,
                       "echo plugin says $A $2 >&2; echo '{\"apiVersion\": \"client.authentication.k8s.io/v1beta1\", "
                       "\"kind\": \"ExecCredential\", \"status\": {\"token\": \"admin-token\"}}'; exit $1");
        sandbox.set(u"PODHATCH_PROXY_PASSWORD"_s, QString::fromUtf8(Lab::oddPassword));
        if (proxy.startsWith("http"_L1))
            sandbox.set(u"HTTPS_PROXY"_s, proxy);
        if (proxy.startsWith("profile"_L1)) {
            const auto workspace = sandbox.workspace();
            Lab::assignProxy(*workspace, {}, proxy.section(u' ', 1),
                             [](ProxyProfile &profile) { profile.server.auth = ProxyServer::Auth::Auto; });
            QVERIFY_OK(workspace->settings().flush());
        }

        const Outcome secret =
            sandbox.cli({u"-v=10"_s, u"get"_s, u"secret/key"_s, u"-oyaml"_s, u"-n"_s, m_space->name});
        QCOMPARE(secret.out.contains("PLANTED"_ba.toBase64()), works);
        const Outcome exec = sandbox.cli(u"-v=10 exec -i gnu -- sed s/$/PLANTED/"_s.split(u' '), "PLANTED");
        QCOMPARE(exec.out == "PLANTEDPLANTED", works);
        // A plugin shares the command line's stderr, so that it can ask the user.
        const QString printed = QString(secret.err + exec.err).remove("plugin says PLANTED PLANTED\n"_L1);
        verifyHasLines(printed, {u"config: Read the kubeconfig"_s, u"route: "_s, line});
        verifyHasNoSecret(printed);

        writeKubeConfig();
        const QString lastOfOthers = Log::recentLines().last();
        const auto workspace = sandbox.workspace({.console = PluginHost::Console::Provided});
        const ClusterPtr opened = clusterOf(*workspace);
        QCOMPARE(bool(await(opened->request({"GET", "/api/v1/namespaces/" + m_space->name.toUtf8() + "/secrets/key"},
                                            nullptr))),
                 works);
        QCOMPARE(bool(Lab::exec(opened, u"gnu"_s, {"echo", "PLANTED"})), works);
        const QString report = reportOf(opened);
        QCOMPARE(report.contains("The upgrade works"_L1), works);
        verifyHasLines(report.mid(report.lastIndexOf(lastOfOthers)), {line});
        verifyHasNoSecret(report);
    }

    void whatTheClusterQuotesStaysOut()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = clusterOf(*workspace);
        const Result<Outcome> missing = Lab::exec(cluster, u"gnu"_s, {"PLANTED"});
        QVERIFY(!missing);
        QVERIFY_CONTAINS(missing.error().text(), "PLANTED"_L1);
        const Result<QByteArray> refused =
            await(cluster->request({"GET", "/api/v1/pods?fieldSelector=PLANTED%3D1"}, nullptr));
        QVERIFY(!refused);
        QVERIFY_CONTAINS(refused.error().text(), "PLANTED"_L1);
        QVERIFY(!Log::brief(refused.error()).contains("PLANTED"_L1));
        const QString file = sandbox.write(u"file"_s, "PLANTED");
        QVERIFY_WHOLE(Lab::copy({std::make_shared<LocalFileSystem>(),
                                 {file.toUtf8()},
                                 Lab::filesOf(cluster, u"gnu"_s),
                                 Lab::freshFolderIn(u"gnu"_s).toUtf8()}));

        const QString report = reportOf(cluster);
        verifyHasNoSecret(report);
        verifyHasLines(report, {u"Podhatch: +\\d"_s, u"Qt: +6"_s, u"OpenSSL 3.*libarchive \\d"_s,
                                u"yaml-cpp \\d.*simdjson \\d"_s, u"Server: +v1\\."_s, u"Route: +direct"_s, u"tls: "_s,
                                u"http: GET /api/v1/pods after \\d+ ms: 400"_s, u"http: Upgrading .*/gnu/exec to"_s,
                                u"protocol .*channel.k8s.io"_s, u"exec: .* the container lacks a program"_s,
                                u"transfer: Copying"_s, u"transfer: The copy ended: 1 file"_s});
    }

    void whatIsTypedInATerminalStaysOut()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = clusterOf(*workspace);
        Screen screen;
        const ShellSession session(cluster, {{u"default"_s, u"gnu"_s, {}}, {}, u"read line; echo PLANTED and $line"_s},
                                   screen);
        screen.type(u"PLANTED\r"_s);
        QTRY_VERIFY_WITH_TIMEOUT(screen.allText().contains("PLANTED and PLANTED"_L1), patience);

        const QString report = reportOf(cluster);
        verifyHasLines(report, {u"exec: A stream to .*gnu"_s});
        verifyHasNoSecret(report);
    }

    void aReportNeedsNoCluster()
    {
        verifyHasLines(reportOf(nullptr), {u"Server: +unknown"_s, u"No context is open"_s});
        Sandbox sandbox;
        Lab::useKubeConfig(sandbox, u"server: 'https://127.0.0.1:1'"_s, u"token: a"_s);
        verifyHasLines(reportOf(clusterOf(*sandbox.workspace())), {u"Server: +unknown"_s, u"failed +TCP"_s});
    }

    void aReportDoesNotWaitForeverForALogin()
    {
        Sandbox sandbox;
        Lab::useKubeConfig(
            sandbox, u"API"_s,
            u"exec: {command: sleep, args: ['600'], apiVersion: client.authentication.k8s.io/v1beta1}"_s);
        const auto workspace = sandbox.workspace();
        verifyHasLines(reportOf(clusterOf(*workspace), std::chrono::milliseconds(300)), {u"\npending "_s});
    }

    void onlyTheUserCanReadTheFile()
    {
        const Sandbox sandbox;
        for (const QString &path : {sandbox.path(u"new"_s), sandbox.write(u"old"_s, "readable")}) {
            const Result<Done> saved = await(saveSupportReport(nullptr, {}, path, nullptr));
            QVERIFY_OK(saved);
            QCOMPARE(sandbox.run(u"stat"_s, {u"-c%a"_s, path}).out, QByteArray("600\n"));
            QVERIFY(contentOf(path).startsWith("Podhatch support report"));
        }
        QVERIFY(!await(saveSupportReport(nullptr, {}, sandbox.path(u"no/folder"_s), nullptr)));
    }

    void theLogIsBoundedAndPrintable()
    {
        for (int line = 0; line < Log::keptLines; ++line)
            qCDebug(Log::http) << line;
        qCInfo(Log::http).noquote() << "\x1b[2J\nhttps://a:PLANTED@host" << QString(5000, u'x');
        const QStringList lines = Log::recentLines();
        QCOMPARE(lines.size(), Log::keptLines);
        QCOMPARE(lines.last().size(), Log::longestLine);
        QVERIFY_CONTAINS(lines.last(), R"(http: \x1b[2J\nhttps://***@host)"_L1);
    }
};

const Suite<SupportTest> supportSuite;

} // namespace Podhatch

#include "supporttest.moc"
