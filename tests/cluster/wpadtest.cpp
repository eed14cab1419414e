#include "tests/support/fakeserver.h"
#include "tests/support/lab.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Where a PAC script comes from, and whether the proxy that it names may have the profile's login.
class WpadTest : public QObject
{
    Q_OBJECT

    // A desktop that follows a script, and a network on which "wpad" is this computer.
    struct Desktop : Sandbox
    {
        Desktop(const QString &script, const QString &auth)
        {
            set(u"XDG_CURRENT_DESKTOP"_s, u"KDE"_s);
            set(u"PODHATCH_KEYCHAIN"_s, u"off"_s);
            set(u"PODHATCH_PROXY_PASSWORD"_s, u"demo"_s);
            set(u"KRB5_CONFIG"_s, Lab::path(u"kerberos/krb5.conf"_s));
            set(u"KRB5CCNAME"_s, write(u"ticket"_s, contentOf(Lab::path(u"kerberos/ticket"_s))));
            write(u"hosts"_s, "127.0.0.1 localhost wpad wpad.corp.test\n");
            write(u".config/kioslaverc"_s, "[Proxy Settings]\nProxyType=2\nProxy Config Script=" + script.toUtf8());
            cli({u"proxy"_s, u"add"_s, u"desk"_s, u"system"_s, u"--user=demo"_s, u"--plugin-password"_s, u"--auth"_s,
                 auth});
        }

        Outcome getPods() const
        {
            return run(u"unshare"_s,
                       {u"--map-root-user"_s, u"--mount"_s, u"sh"_s, u"-c"_s,
                        u"mount --bind hosts /etc/hosts && exec \"$0\" --proxy-profile desk get pods"_s, cliProgram()});
        }
    };

    // A path such as /to/URL is redirected.
    static FakeServer::Handler serving(const QByteArray &answer)
    {
        return [answer](const HttpHead &request, QTcpSocket &client) {
            const QByteArray path = request.firstLine.split(' ').value(1);
            if (path.startsWith("/to/") || path == "/loop")
                FakeServer::reply(client, "302 Found\r\nLocation: " + (path == "/loop" ? path : path.mid(4)));
            else
                FakeServer::reply(client, "200 OK", "const FindProxyForURL = () => '" + answer + "';");
        };
    }

private slots:
    void aDiscoveredProxyGetsNoLogin_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("auth");
        QTest::newRow("Basic") << "http://wpad:PORT/wpad.dat"
                               << "basic";
        QTest::newRow("Kerberos") << "http://wpad:PORT/wpad.dat"
                                  << "auto";
        QTest::newRow("in a domain") << "http://WPAD.corp.test:PORT/wpad.dat"
                                     << "basic";
        QTest::newRow("redirected away") << "http://wpad:PORT/to/http://localhost:PORT/a.pac"
                                         << "basic";
        QTest::newRow("redirected there") << "http://localhost:PORT/to/http://wpad:PORT/a.pac"
                                          << "basic";
    }

    void aDiscoveredProxyGetsNoLogin()
    {
        QFETCH(QString, script);
        QFETCH(QString, auth);
        const FakeServer proxy([](const HttpHead &, QTcpSocket &client) {
            FakeServer::reply(client, "407 Who\r\nProxy-Authenticate: Negotiate, NTLM, Basic realm=x");
        });
        const QString address = u"localhost:%1"_s.arg(proxy.serverPort());
        const FakeServer scripts(serving("PROXY " + address.toUtf8()));
        const Desktop desktop(script.replace("PORT"_L1, QString::number(scripts.serverPort())), auth);
        desktop.cli({u"proxy"_s, u"trust"_s, u"desk"_s, u"localhost:3128"_s});
        QVERIFY_CONTAINS(desktop.getPods().err, "podhatch-cli proxy trust 'desk' "_L1 + address);
        QVERIFY(!proxy.requests.isEmpty());
        for (const HttpHead &request : proxy.requests)
            QCOMPARE(request.values("proxy-authorization"), QByteArrayList());
    }

    void onlyATrustedOneDoesAndSoDoPlugins()
    {
        const FakeServer scripts(serving("PROXY 127.0.0.1:3128"));
        Desktop desktop(u"http://wpad:%1/wpad.dat"_s.arg(scripts.serverPort()), u"basic"_s);
        desktop.script(
            u"plugin"_s,
            R"(echo "$HTTPS_PROXY" >"$HOME/given"; echo '{"kind": "ExecCredential",)"
            R"( "apiVersion": "client.authentication.k8s.io/v1beta1", "status": {"token": "admin-token"}}')");
        Lab::useKubeConfig(desktop, u"API"_s,
                           u"exec: {command: ./plugin, apiVersion: client.authentication.k8s.io/v1beta1}"_s);
        for (const QString &action : {u"trust"_s, u"distrust"_s}) {
            const bool isTrusted = action == "trust"_L1;
            QCOMPARE(desktop.cli({u"proxy"_s, action, u"desk"_s, u"127.0.0.1:3128"_s}).status, 0);
            const Outcome outcome = desktop.getPods();
            QVERIFY2(outcome.out.contains("busybox") == isTrusted, qPrintable(outcome.err));
            QCOMPARE(contentOf(desktop.path(u"given"_s)),
                     isTrusted ? "http://demo:demo@127.0.0.1:3128\n"_ba : "http://127.0.0.1:3128\n"_ba);
        }
    }

    void aScriptThatTheUserNamedMayBeRedirected()
    {
        const FakeServer scripts(serving("PROXY 127.0.0.1:3128"));
        const Lab::SquidLog log;
        const Outcome outcome =
            Desktop(scripts.url() + "/to/http://10.88.0.1:8000/to-nothing"_L1, u"basic"_s).getPods();
        QVERIFY_CONTAINS(outcome.err, "answered with HTTP 404"_L1);
        const QString elsewhere = u"/to/http://localhost:%1/a.pac"_s.arg(scripts.serverPort());
        QVERIFY(Desktop(scripts.url() + elsewhere, u"basic"_s).getPods().out.contains("busybox"));
        QTRY_VERIFY_WITH_TIMEOUT(!log.lines(u"10.88.0.1:6443"_s).isEmpty(), patience);

        QVERIFY_CONTAINS(Desktop(scripts.url() + "/loop"_L1, u"basic"_s).getPods().err, "limit of 20 times"_L1);
        QVERIFY_CONTAINS(Desktop(scripts.url() + "/to/file:///none"_L1, u"basic"_s).getPods().err,
                         "neither http:// nor"_L1);
    }
};

const Suite<WpadTest> wpadSuite;

} // namespace Podhatch

#include "wpadtest.moc"
