#include "tests/support/lab.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Each fault comes from a real server or proxy. The doctor must name its hop, and an ordinary command
// must give the same cause.
class DoctorTest : public QObject
{
    Q_OBJECT

private slots:
    void namesTheFailingHop_data()
    {
        QTest::addColumn<QString>("cluster");
        QTest::addColumn<QString>("user");
        QTest::addColumn<QString>("route"); // Variables, or the arguments of `proxy add`.
        QTest::addColumn<QString>("hop");
        QTest::addColumn<QString>("cause");
        const QString hidden = u"server: 'https://api.lab.test:6443', certificate-authority: LAB/ca.crt"_s;
        const QString token = u"token: admin-token"_s;
        const QString certificate = u"client-certificate: LAB/admin.crt, client-key: LAB/admin.key"_s;
        const QString squid = u"add http://127.0.0.1:%1 --user demo"_s;
        const QString api = u"API"_s;
        const auto row = [](const char *name, const QString &cluster, const QString &user, const QString &route,
                            const char *hop,
                            const char *cause) { QTest::newRow(name) << cluster << user << route << hop << cause; };
        row("broken kubeconfig", u"server: [a]"_s, token, {}, "route",
            "line 5: clusters[c].cluster.server must be text");
        row("missing CA file", u"server: 'https://a', certificate-authority: gone.crt"_s, token, {}, "route",
            "certificate-authority: Cannot read");
        row("only http_proxy", hidden, token, u"http_proxy=demo:SECRET@127.0.0.1:3128"_s, "dns",
            "http_proxy is set, but an https server uses only HTTPS_PROXY");
        row("NO_PROXY matched", hidden, token, u"HTTPS_PROXY=demo:SECRET@127.0.0.1:3128 NO_PROXY=.lab.test"_s, "dns",
            "\".lab.test\" in NO_PROXY matches api.lab.test");
        row("bypass matched", hidden, token, squid.arg(3128) + " --no-proxy lab.test"_L1, "dns",
            "\"lab.test\" in the profile's bypass list matches");
        row("server down", u"server: 'https://10.88.0.1:9'"_s, token, {}, "tcp",
            "Cannot reach 10.88.0.1:9 by a direct connection: connection refused");
        row("proxy down", hidden, token, squid.arg(9), "tcp",
            "Cannot reach the proxy 127.0.0.1:9, on the way to api.lab.test:6443");
        row("proxy unknown", hidden, token, u"add proxy.lab.test:3128"_s, "dns",
            "Cannot reach the proxy proxy.lab.test:3128");
        row("proxy not trusted", hidden, token, u"add https://127.0.0.1:3129"_s, "proxy-tls",
            "the proxy 127.0.0.1:3129 is not trusted: it was issued by \"lab-proxy-ca\"");
        row("proxy has no TLS", hidden, token, u"add https://127.0.0.1:3128"_s, "proxy-tls", "does not speak TLS");
        row("wrong password", hidden, token, u"HTTPS_PROXY=demo:SECRET@127.0.0.1:3128"_s, "proxy-login",
            "rejected the password for \"demo\" (407 Proxy Authentication Required; it offers Basic)");
        row("port forbidden", hidden, token, squid.arg(3131), "tunnel", "allow port 6443");
        row("proxy cannot reach", u"server: 'https://10.88.0.1:9'"_s, token, squid.arg(3128), "tunnel",
            "it cannot reach 10.88.0.1:9");
        row("untrusted", u"server: 'https://10.88.0.1:6443'"_s, token, {}, "server-tls",
            "is not trusted: it was issued by \"lab-ca\"");
        row("wrong name", u"server: 'https://127.0.0.2:6443', certificate-authority: LAB/ca.crt"_s, token, {},
            "server-tls", "sni.lab.test, not for 127.0.0.2");
        row("TLS inspection", hidden, token, squid.arg(3130), "server-tls",
            "issued by \"lab-inspector-ca\". If that issuer is your organisation's, the proxy inspects TLS");
        row("inspection and a certificate", hidden, certificate,
            squid.arg(3130) + " --ca-file "_L1 + Lab::path(u"inspector-ca.crt"_s), "list",
            "client certificate cannot cross");
        row("missing key file", api, u"client-certificate: LAB/admin.crt, client-key: gone.key"_s, {}, "credentials",
            "client-key: Cannot read");
        row("another key", api, u"client-certificate: LAB/admin.crt, client-key: LAB/rsa.key"_s, {}, "credentials",
            "does not belong to the client certificate");
        row("401", api, u"token: SECRET"_s, {}, "identity",
            "did not accept the credentials of the user \"u\" (401 Unauthorized)");
        row("expired certificate", api, u"client-certificate: LAB/expired.crt, client-key: LAB/expired.key"_s, {},
            "identity", "The client certificate expired on 20");
        row("403", api, u"token: admin-token, as: nobody"_s, {}, "list", "(403 Forbidden): pods");
        row("may not exec", api, u"token: viewer-token"_s, {}, "exec", "\"get\" and \"create\" on pods/exec");
        row("Upgrade stripped", u"server: 'https://10.88.0.1/no-upgrade', certificate-authority: LAB/ca.crt"_s,
            u"username: demo, password: demo"_s, {}, "websocket", "strips the Upgrade header");
    }

    void namesTheFailingHop()
    {
        QFETCH(QString, cluster);
        QFETCH(QString, user);
        QFETCH(QString, route);
        QFETCH(QString, cause);
        Sandbox sandbox;
        Lab::useKubeConfig(sandbox, cluster, user);
        if (route.startsWith("add "_L1))
            useProfile(sandbox, route.split(u' ').sliced(1));
        else
            sandbox.environment.insert(environmentOf(route.split(u' ', Qt::SkipEmptyParts)));

        const Outcome doctor = sandbox.cli({u"doctor"_s, u"-o"_s, u"json"_s});
        QCOMPARE(doctor.status, 1);
        const QJsonArray hops = QJsonDocument::fromJson(doctor.out)[u"hops"].toArray();
        const auto failed = std::find_if(hops.begin(), hops.end(),
                                         [](const QJsonValue &hop) { return hop[u"verdict"] == "failed"_L1; });
        QVERIFY(failed != hops.end());
        const QJsonObject failure = failed->toObject();
        QTEST(failure[u"hop"].toString(), "hop");
        QVERIFY_CONTAINS(failure[u"detail"].toString() + u' ' + failure[u"advice"].toString(), cause);

        const Outcome command = sandbox.cli({u"exec"_s, u"busybox"_s, u"--"_s, u"true"_s});
        QCOMPARE(command.status, 1);
        QVERIFY_CONTAINS(command.err, cause);
        QVERIFY(!doctor.out.contains("SECRET") && !command.err.contains("SECRET"_L1));
    }

    void passesEveryHopOfAHealthyRoute()
    {
        Sandbox sandbox;
        useProfile(sandbox,
                   {u"https://127.0.0.1:3129"_s, u"--user=demo"_s, u"--ca-file"_s, Lab::path(u"proxy-ca.crt"_s)});
        for (const QStringList &pod : {QStringList(), QStringList{u"distroless"_s}}) {
            const Outcome doctor = sandbox.cli(QStringList{u"doctor"_s, u"--context=hidden"_s, u"-ojson"_s} + pod);
            QCOMPARE(doctor.status, 0);
            QStringList passed;
            for (const auto &entry : QJsonDocument::fromJson(doctor.out)[u"hops"].toArray()) {
                if (const QJsonObject hop = entry.toObject();
                    hop[u"verdict"] == "ok"_L1 && hop[u"milliseconds"].isDouble())
                    passed.append(hop[u"hop"].toString());
            }
            QCOMPARE(
                passed.join(u' '),
                u"route dns tcp proxy-tls proxy-login tunnel server-tls credentials identity list exec websocket"_s);
        }
        const QString report = QString::fromUtf8(sandbox.cli({u"doctor"_s, u"--context=hidden"_s}).out);
        for (const char *fact : {"is the default profile", "It offers Basic", "Issued by \"lab-ca\"", "api.lab.test",
                                 "valid until", "knows you as \"admin\""})
            QVERIFY_CONTAINS(report, QLatin1String(fact));
        QVERIFY(!report.contains("admin-token"_L1));
    }

    void warnsOfInspectionThatIsTrusted()
    {
        Sandbox sandbox;
        useProfile(sandbox, {u"127.0.0.1:3130"_s, u"--user=demo"_s, u"--inspection-ca-file"_s,
                             Lab::path(u"inspector-ca.crt"_s)});
        const Outcome doctor = sandbox.cli({u"doctor"_s, u"--context=hidden"_s});
        QCOMPARE(doctor.status, 0);
        QVERIFY_CONTAINS(QString::fromUtf8(doctor.out), "The proxy inspects TLS"_L1);
    }

private:
    static void useProfile(Sandbox &sandbox, const QStringList &arguments)
    {
        sandbox.set(u"PODHATCH_PROXY_PASSWORD"_s, u"demo"_s);
        QCOMPARE(sandbox.cli(QStringList{u"proxy"_s, u"add"_s, u"office"_s} + arguments).status, 0);
        QCOMPARE(sandbox.cli({u"proxy"_s, u"use"_s, u"office"_s, u"--default"_s}).status, 0);
    }
};

const Suite<DoctorTest> doctorSuite;

} // namespace Podhatch

#include "doctortest.moc"
