#include "core/hops/dialer.h"
#include "core/hops/proxylogin.h"
#include "core/threads/threads.h"
#include "core/transport/relay.h"
#include "tests/support/fakeserver.h"
#include "tests/support/sandbox.h"

#include <QThread>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Result<Done> dialThrough(const QList<Hop> &hops, int seconds = 30)
{
    Route route;
    route.hops = hops;
    route.timeout = std::chrono::seconds(seconds);
    return await(runOnIoThread<Done>(nullptr, [route](QObject *scope) {
        auto *job = new Job<Done>(scope);
        (new Dialer(route, {u"api.test"_s, 6443}, {}, job))->thenOrFail(job, [job](QTcpSocket *) {
            job->finish(Done());
        });
        return job;
    }));
}

Result<Done> dial(const FakeServer &proxy, const QString &login, ProxyServer::Auth auth = ProxyServer::Auth::Basic,
                  int seconds = 30)
{
    ProxyServer server = *ProxyServer::fromUrl(proxy.url().replace("//"_L1, "//"_L1 + login));
    server.auth = auth;
    return dialThrough({{server}}, seconds);
}

} // namespace

class DialerTest : public QObject
{
    Q_OBJECT

private slots:
    void sendsTheLoginInUtf8WithTheFirstRequest()
    {
        FakeServer proxy([](const HttpHead &, QTcpSocket &client) { client.write("HTTP/1.0 200 OK\n\n"); });
        QVERIFY(dial(proxy, u"alice:grün1@"_s));
        QCOMPARE(proxy.requests.size(), 1);
        QCOMPARE(proxy.requests[0].firstLine, QByteArray("CONNECT api.test:6443 HTTP/1.1"));
        QCOMPARE(proxy.requests[0].values("proxy-authorization"),
                 QByteArrayList{"Basic " + QByteArray("alice:gr\xc3\xbcn1").toBase64()});

        QVERIFY(dial(proxy, u":unused@"_s));
        QVERIFY(proxy.requests[1].values("proxy-authorization").isEmpty());
    }

    void automaticLoginWaitsToBeAsked()
    {
        FakeServer proxy([](const HttpHead &request, QTcpSocket &client) {
            const bool isAnonymous = request.values("proxy-authorization").isEmpty();
            FakeServer::reply(client, isAnonymous ? "407 Who\r\nProxy-Authenticate: Negotiate\r\nProxy-Authenticate: "
                                                    "Digest realm=\"a, b\", qop=auth, Basic realm=x"
                                                  : "200 OK");
        });
        QVERIFY(dial(proxy, u"alice:pw@"_s, ProxyServer::Auth::Auto));
        QCOMPARE(proxy.requests.size(), 2);
        QVERIFY(proxy.requests[0].values("proxy-authorization").isEmpty());
        QVERIFY_CONTAINS(dial(proxy, {}).error().message, "it offers Negotiate, Digest, Basic)"_L1);
    }

    // One server plays both hops, as the second request arrives inside the first one's tunnel.
    void eachHopGetsOnlyItsOwnLogin()
    {
        FakeServer proxy([](const HttpHead &, QTcpSocket &client) { client.write("HTTP/1.1 200 OK\r\n\r\n"); });
        const Hop first{*ProxyServer::fromUrl(proxy.url().replace("//"_L1, "//a:1@"_L1))};
        QVERIFY(dialThrough({first, {*ProxyServer::fromUrl(u"b:2@second.test:3128"_s)}}));
        QCOMPARE(proxy.requests.size(), 2);
        QCOMPARE(proxy.requests[0].firstLine, QByteArray("CONNECT second.test:3128 HTTP/1.1"));
        QCOMPARE(proxy.requests[0].values("proxy-authorization"), QByteArrayList{"Basic YTox"});
        QCOMPARE(proxy.requests[1].firstLine, QByteArray("CONNECT api.test:6443 HTTP/1.1"));
        QCOMPARE(proxy.requests[1].values("proxy-authorization"), QByteArrayList{"Basic Yjoy"});
    }

    void aSilentSecondHopIsNamed()
    {
        const FakeServer proxy([](const HttpHead &request, QTcpSocket &client) {
            if (request.firstLine.contains("second.test"))
                client.write("HTTP/1.1 200 OK\r\n\r\n");
        });
        const Result<Done> dialed =
            dialThrough({{*ProxyServer::fromUrl(proxy.url())}, {*ProxyServer::fromUrl(u"second.test:3128"_s)}}, 2);
        QVERIFY(!dialed);
        QCOMPARE(
            dialed.error().message,
            u"Cannot reach the proxy second.test:3128, on the way to api.test:6443: it accepted the connection but opened no tunnel within 2 s."_s);
    }

    void anUnknownKindOfHopIsNotSkipped()
    {
        FakeServer proxy([](const HttpHead &, QTcpSocket &client) { client.write("HTTP/1.1 200 OK\r\n\r\n"); });
        const Result<Done> dialed =
            dialThrough({{*ProxyServer::fromUrl(proxy.url())}, {{u"pigeon"_s, {u"loft.test"_s, 1}}}});
        QVERIFY(!dialed);
        QVERIFY_CONTAINS(dialed.error().message, "pigeon://loft.test:1"_L1);
        QVERIFY(proxy.requests.isEmpty());
    }

    void interimAnswersAreSkipped()
    {
        const FakeServer proxy([](const HttpHead &request, QTcpSocket &client) {
            client.write("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHT");
            const bool isAnonymous = request.values("proxy-authorization").isEmpty();
            QTimer::singleShot(20, &client, [&client, isAnonymous] {
                client.write(isAnonymous ? "TP/1.1 407 Who\r\nProxy-Authenticate: Basic\r\n\r\n"
                                         : "TP/1.1 200 OK\r\n\r\n");
            });
        });
        QVERIFY(dial(proxy, u"alice:pw@"_s, ProxyServer::Auth::Auto));
        QCOMPARE(proxy.requests.size(), 2);
    }

    void answersTheStrongestDigest_data()
    {
        QTest::addColumn<QByteArrayList>("offers");
        QTest::addColumn<QByteArray>("algorithm");
        QTest::addColumn<QByteArray>("hash"); // OpenSSL's name for it.
        QTest::newRow("SHA-512-256") << QByteArrayList{"algorithm=SHA-512-256, qop=auth"} << "SHA-512-256"_ba
                                     << "sha512-256"_ba;
        QTest::newRow("session and hidden user")
            << QByteArrayList{"algorithm=SHA-512-256-sess, qop=\"auth-int,auth\", userhash=true"}
            << "SHA-512-256-sess"_ba
            << "sha512-256"_ba;
        QTest::newRow("several") << QByteArrayList{"qop=auth", "algorithm=SHA-512-256, qop=auth",
                                                   "algorithm=SHA-256, qop=auth"}
                                 << "SHA-512-256"_ba
                                 << "sha512-256"_ba;
        QTest::newRow("an unknown one first")
            << QByteArrayList{"algorithm=SHA-3, qop=auth", "algorithm=SHA-256, qop=auth-int"} << "SHA-256"_ba
            << "sha256"_ba;
    }

    void answersTheStrongestDigest()
    {
        QFETCH(QByteArrayList, offers);
        QFETCH(QByteArray, algorithm);
        QFETCH(QByteArray, hash);
        const FakeServer proxy([&offers](const HttpHead &request, QTcpSocket &client) {
            const QByteArray header = "\r\nProxy-Authenticate: Digest realm=r, nonce=n, ";
            FakeServer::reply(client, request.values("proxy-authorization").isEmpty()
                                          ? "407 Who" + header + offers.join(header)
                                          : "200 OK"_ba);
        });
        QVERIFY(dial(proxy, u"alice:pw@"_s, ProxyServer::Auth::Auto));
        const auto sent = Challenge::parse(proxy.requests.last().values("proxy-authorization")).first().parameters;

        const Sandbox sandbox;
        const auto digest = [&](const QByteArray &text) {
            return sandbox.shell("printf %s '" + text + "' | openssl dgst -r -" + hash).left(64);
        };
        const bool hidesUser = offers.join().contains("userhash");
        const QByteArray quality = offers.last().endsWith("qop=auth-int") ? "auth-int" : "auth";
        QByteArray secret = digest("alice:r:pw");
        if (algorithm.endsWith("-sess"))
            secret = digest(secret + ":n:" + sent["cnonce"]);
        const QByteArray request = digest("CONNECT:api.test:6443" + (quality == "auth" ? ""_ba : ':' + digest({})));
        QCOMPARE(sent["algorithm"], algorithm);
        QCOMPARE(sent["username"], hidesUser ? digest("alice:r") : "alice"_ba);
        QCOMPARE(sent["userhash"], hidesUser ? "true"_ba : ""_ba);
        QCOMPARE(sent["response"], digest(secret + ":n:00000001:" + sent["cnonce"] + ':' + quality + ':' + request));
    }

    void aLoginThatGetsNoAnswerIsNotSentForEver()
    {
        FakeServer proxy([](const HttpHead &, QTcpSocket &client) { client.close(); });
        for (int i = 0; i < 2; ++i)
            QCOMPARE(dial(proxy, u"alice:pw@"_s).error().kind, Error::Kind::ProxyUnreachable);
        QCOMPARE(dial(proxy, u"alice:pw@"_s).error().kind, Error::Kind::ProxyLogin);
        QCOMPARE(proxy.requests.size(), 2);
    }

    void anAnswerThatComesWithTheDeadlineIsHarmless()
    {
        // The I/O thread oversleeps, as a suspended process does, and wakes to both.
        const FakeServer proxy([](const HttpHead &, QTcpSocket &client) {
            postToIoThread([] { QThread::msleep(2500); });
            QTimer::singleShot(300, &client, [&client] { FakeServer::reply(client, "200 OK"); });
        });
        const Result<Done> result = dial(proxy, u"alice:pw@"_s, ProxyServer::Auth::Basic, 2);
        QVERIFY(result || result.error().kind == Error::Kind::ProxyUnreachable);
    }

    void namesWhatIsWrongWithTheProxy_data()
    {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<int>("kind");
        QTest::addColumn<QString>("message");
        QTest::newRow("other schemes") << QByteArray(
            "HTTP/1.1 407 X\r\nProxy-Authenticate: Negotiate\r\nProxy-Authenticate: NTLM\r\n\r\n")
                                       << int(Error::Kind::ProxyRefused) << "only Negotiate, NTLM logins";
        QTest::newRow("not HTTP") << QByteArray("SSH-2.0-OpenSSH\r\n") << int(Error::Kind::ProxyRefused)
                                  << "did not answer in HTTP";
        QTest::newRow("web server") << QByteArray("HTTP/1.1 400 Bad Request\r\n\r\n") << int(Error::Kind::ProxyRefused)
                                    << "not as a proxy (400 Bad Request)";
        QTest::newRow("endless head") << "HTTP/1.1 200 " + QByteArray(200'000, 'x') << int(Error::Kind::ProxyRefused)
                                      << "did not answer in HTTP";
        QTest::newRow("endless interim answers") << QByteArray("HTTP/1.1 100 Continue\r\n\r\n").repeated(5000)
                                                 << int(Error::Kind::ProxyRefused) << "limit of 100 interim answers";
        QTest::newRow("control characters")
            << QByteArray("HTTP/1.1 403 \x1b[2J\r\n\r\n") << int(Error::Kind::ProxyRefused) << "(403 \\x1b[2J)";
        QTest::newRow("silent")
            << QByteArray() << int(Error::Kind::ProxyUnreachable)
            << "on the way to api.test:6443: it accepted the connection but opened no tunnel within 2 s";
    }

    void namesWhatIsWrongWithTheProxy()
    {
        QFETCH(QByteArray, answer);
        QFETCH(QString, message);
        const FakeServer proxy([answer](const HttpHead &, QTcpSocket &client) { client.write(answer); });
        const Result<Done> result = dial(proxy, u"alice:pw@"_s, ProxyServer::Auth::Basic, answer.isEmpty() ? 2 : 30);
        QVERIFY(!result);
        QTEST(int(result.error().kind), "kind");
        QVERIFY_CONTAINS(result.error().message, message);
    }

    void relayServesOnlyItsOwnCallersAndServer_data()
    {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<int>("status");
        QTest::newRow("right") << QByteArray("CONNECT api.test:6443 HTTP/1.1\r\nPodhatch-Secret: SECRET") << 200;
        QTest::newRow("no secret") << QByteArray("CONNECT api.test:6443 HTTP/1.1") << 403;
        QTest::newRow("wrong secret") << QByteArray("CONNECT api.test:6443 HTTP/1.1\r\nPodhatch-Secret: SECRET0")
                                      << 403;
        QTest::newRow("other host") << QByteArray("CONNECT other.test:6443 HTTP/1.1\r\nPodhatch-Secret: SECRET") << 403;
        QTest::newRow("other port") << QByteArray("CONNECT api.test:22 HTTP/1.1\r\nPodhatch-Secret: SECRET") << 403;
        QTest::newRow("not a tunnel") << QByteArray("GET api.test:6443 HTTP/1.1\r\nPodhatch-Secret: SECRET") << 403;
    }

    void relayServesOnlyItsOwnCallersAndServer()
    {
        QFETCH(QByteArray, request);
        QFETCH(int, status);
        const FakeServer server([](const HttpHead &, QTcpSocket &client) { FakeServer::reply(client, "204 Reached"); });
        int dials = 0;
        const Relay relay(
            {u"api.test"_s, 6443},
            [&](const QByteArray &, QObject *owner) {
                ++dials;
                return new Dialer({}, Endpoint::of(QUrl(server.url())), {}, owner);
            },
            nullptr);
        const QNetworkProxy entrance = relay.proxy({});
        QVERIFY(QHostAddress(entrance.hostName()).isLoopback());

        QTcpSocket caller;
        caller.connectToHost(entrance.hostName(), entrance.port());
        caller.write(request.replace("SECRET", entrance.rawHeader("Podhatch-Secret"))
                     + "\r\n\r\nGET / HTTP/1.1\r\n\r\n");
        QTRY_VERIFY_WITH_TIMEOUT(
            caller.peek(999).contains("Reached") || caller.state() == QAbstractSocket::UnconnectedState, patience);
        QCOMPARE(HttpHead::take(caller)->status(), status);
        QCOMPARE(dials, status == 200 ? 1 : 0);
        QCOMPARE(server.requests.size(), dials);
    }

    // A borrower of the route may wait on a silent connection without any limit of its own.
    void theSystemNoticesADeadPeer()
    {
        const FakeServer server([](const HttpHead &, QTcpSocket &) {});
        QObject owner;
        std::optional<Result<QVariant>> keepsAlive;
        (new Dialer({}, Endpoint::of(QUrl(server.url())), {}, &owner))->then([&](const Result<QTcpSocket *> &socket) {
            keepsAlive = socket ? Result((*socket)->socketOption(QAbstractSocket::KeepAliveOption)) : socket.error();
        });
        QTRY_VERIFY_WITH_TIMEOUT(keepsAlive.has_value(), patience);
        QVERIFY_OK(*keepsAlive);
        QCOMPARE((*keepsAlive)->toInt(), 1);
    }
};

const Suite<DialerTest> dialerSuite;

} // namespace Podhatch

#include "dialertest.moc"
