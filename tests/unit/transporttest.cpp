#include "core/hops/tlsfault.h"
#include "core/transport/qtwarnings.h"
#include "core/transport/websocketinternals.h"
#include "tests/support/fakeserver.h"
#include "tests/support/sandbox.h"

#include <QNetworkProxy>
#include <QSslSocket>
#include <QTimer>
#include <QtWebSockets/QWebSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

// What Podhatch relies on in Qt and OpenSSL without their promise, tried on the libraries that are installed.
class TransportTest : public QObject
{
    Q_OBJECT

private slots:
    void thisQtHasTheWebSocketsParts()
    {
        const FakeServer server([](const HttpHead &, QTcpSocket &) {});
        for (const bool isEncrypted : {false, true}) {
            QWebSocket socket;
            socket.setProxy(QNetworkProxy::NoProxy);
            socket.open(QUrl(server.url().replace("http"_L1, isEncrypted ? "wss"_L1 : "ws"_L1)));
            const Result<QTcpSocket *> tcp = WebSocketInternals::takeControl(socket, isEncrypted);
            QVERIFY_OK(tcp);
            QTRY_COMPARE_WITH_TIMEOUT((*tcp)->peerPort(), server.serverPort(), patience);
        }
    }

    void aQtWithoutThemIsRefused()
    {
        QObject changed;
        const auto complaint = [&changed](bool isEncrypted) {
            const Result<QTcpSocket *> tcp = WebSocketInternals::takeControl(changed, isEncrypted);
            return tcp ? QString() : tcp.error().message;
        };
        QVERIFY_CONTAINS(complaint(false), u"with Qt %1: it does not find the socket"_s.arg(QLatin1String(qVersion())));
        new QTcpSocket(&changed);
        QVERIFY_CONTAINS(complaint(true), "does not find the socket"_L1);
        QVERIFY_CONTAINS(complaint(false), "timer"_L1);
        const auto *timer = new QTimer(&changed);
        QCOMPARE(complaint(false), QString());
        QVERIFY(timer->intervalAsDuration() > std::chrono::hours(24));
    }

    void readsTheStatusOfARefusedUpgrade_data()
    {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<int>("status");
        QTest::newRow("forbidden") << QByteArray("403 Forbidden") << 403;
        QTest::newRow("bad gateway") << QByteArray("502 Bad Gateway") << 502;
        QTest::newRow("redirect") << QByteArray("307 Moved\r\nLocation: /there") << 307;
        QTest::newRow("wrong key") << QByteArray(
            "101 Switching\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: no")
                                   << 101;
    }

    void readsTheStatusOfARefusedUpgrade()
    {
        QFETCH(QByteArray, answer);
        const FakeServer server([&answer](const HttpHead &, QTcpSocket &client) { FakeServer::reply(client, answer); });
        QWebSocket socket;
        socket.setProxy(QNetworkProxy::NoProxy);
        socket.open(QUrl(server.url().replace("http"_L1, "ws"_L1)));
        QFETCH(int, status);
        QTRY_COMPARE_WITH_TIMEOUT(WebSocketInternals::refusalStatus(socket.errorString()), status, patience);
    }

    void readsWhyTlsFailed_data()
    {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<int>("cause");
        QTest::newRow("plain HTTP") << QByteArray("HTTP/1.1 400 Bad Request\r\n\r\n") << int(TlsFault::Cause::NotTls);
        QTest::newRow("alert: bad certificate")
            << QByteArray::fromHex("1503030002022a") << int(TlsFault::Cause::ClientCertificate);
        QTest::newRow("alert: handshake failure")
            << QByteArray::fromHex("15030300020228") << int(TlsFault::Cause::Other);
        QTest::newRow("hangs up") << QByteArray() << int(TlsFault::Cause::Cut);
    }

    void readsWhyTlsFailed()
    {
        QFETCH(QByteArray, answer);
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        QSslSocket socket;
        QStringList reasons;
        connect(&socket, &QSslSocket::errorOccurred, &server, [&] { reasons.append(socket.errorString()); });
        socket.setProxy(QNetworkProxy::NoProxy);
        socket.connectToHostEncrypted(u"127.0.0.1"_s, server.serverPort());
        QTRY_VERIFY_WITH_TIMEOUT(server.hasPendingConnections(), patience);
        QTcpSocket *peer = server.nextPendingConnection();
        QTRY_VERIFY_WITH_TIMEOUT(peer->bytesAvailable() > 0, patience);
        peer->write(answer);
        peer->disconnectFromHost();
        QTRY_VERIFY_WITH_TIMEOUT(!reasons.isEmpty(), patience);
        const TlsFault fault = TlsFault::read(reasons.first());
        QTEST(int(fault.cause), "cause");
        QVERIFY2(answer.isEmpty() || fault.isFromOpenSsl, qPrintable(reasons.first()));
    }

    void knowsQtsWarningsAboutACut()
    {
        QVERIFY(isQtWarningAboutACut("qt.network.http2", u"stream 1 finished with error"_s));
        QVERIFY(isQtWarningAboutACut("default", u"QIODevice::read (QSslSocket): device not open"_s));
        QVERIFY(!isQtWarningAboutACut("default", u"QIODevice::read (QFile): device not open"_s));
    }
};

const Suite<TransportTest> transportSuite;

} // namespace Podhatch

#include "transporttest.moc"
