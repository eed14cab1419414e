#include "core/containerfiles/listingparser.h"
#include "core/logs/logsplitter.h"
#include "core/operations/manifest.h"
#include "core/transport/spdyframes.h"
#include "tests/support/fakeserver.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QCryptographicHash>
#include <QTcpSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Input past the limits of docs/settings.md. The real program meets it with a cap on its memory.
class LimitTest : public QObject
{
    Q_OBJECT

private slots:
    void refusesAKubeConfig_data()
    {
        QTest::addColumn<QByteArray>("content");
        QByteArray aliases = "a0: &a0 [x, x]\n";
        for (int level = 1; level < 40; ++level)
            aliases += u"a%1: &a%1 [*a%2, *a%2]\n"_s.arg(level).arg(level - 1).toLatin1();
        QTest::newRow("16 MiB") << QByteArray(17 << 20, '#');
        QTest::newRow("64 levels") << QByteArray(8 << 20, '[');
        QTest::newRow("aliases expanded") << aliases;
        QTest::newRow("1000000 values") << "a: [" + "1,"_ba.repeated(7'000'000);
    }

    void refusesAKubeConfig()
    {
        QFETCH(QByteArray, content);
        QVERIFY_CONTAINS(capped(content, u"get pods"_s, 400), QLatin1String(QTest::currentDataTag()));
    }

    void refusesAnEndlessAnswer_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("start");
        QTest::addColumn<int>("megabytes");
        QTest::newRow("limit of 512 MiB") << "get pods"
                                          << "HTTP/1.1 200 OK\r\n\r\n"_ba << 2500;
        QTest::newRow("was lost") << "exec pod -- true" << QByteArray::fromHex("827f0000001000000000") << 400;
    }

    void refusesAnEndlessAnswer()
    {
        QFETCH(QString, command);
        QFETCH(QByteArray, start);
        QFETCH(int, megabytes);
        const FakeServer server([start](const HttpHead &request, QTcpSocket &client) {
            if (const QByteArray key = request.values("sec-websocket-key").value(0); !key.isEmpty()) {
                client.write(
                    "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: "
                    "Upgrade\r\nSec-WebSocket-Protocol: v4.channel.k8s.io\r\nSec-WebSocket-Accept: "
                    + QCryptographicHash::hash(key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11", QCryptographicHash::Sha1)
                          .toBase64()
                    + "\r\n\r\n");
            }
            client.write(start);
            connect(&client, &QTcpSocket::bytesWritten, &client, [&client] {
                if (client.bytesToWrite() < 1 << 20)
                    client.write(QByteArray(4 << 20, ' '));
            });
        });
        const QString config =
            u"{current-context: a, contexts: [{name: a, context: {cluster: c}}], clusters: [{name: c, cluster: {server: '%1'}}]}"_s;
        QVERIFY_CONTAINS(capped(config.arg(server.url()).toUtf8(), command, megabytes),
                         QLatin1String(QTest::currentDataTag()));
    }

    void longLinesAndFramesPassInPieces()
    {
        LogSplitter splitter;
        LogLines lines;
        splitter.feed(QByteArray(2 * LogSplitter::maximumLine + 1, 'x'), lines);
        QCOMPARE(lines.entries.size(), 2);
        QCOMPARE(SpdyReader().feed(QByteArray::fromHex("0000000100ffffff") + "start")->first().payload, "start"_ba);
    }

    void refusesTooManyEntriesAndTooDeepAManifest()
    {
        QVERIFY_CONTAINS(parseRecords("81a4 0 0 0 0 0 0 0 /a//\n"_ba.repeated(2'000'001)).error().message, "limit"_L1);
        QVERIFY_CONTAINS(readManifests(u"a: "_s + u"- "_s.repeated(100'000).prepend(u'\n')).error().message,
                         "64 levels"_L1);
    }

private:
    static QString capped(const QByteArray &kubeConfig, const QString &command, [[maybe_unused]] int megabytes)
    {
        const Sandbox sandbox;
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        const QString cap = u"--data=unlimited"_s; // The sanitizers map terabytes.
#else
        const QString cap = u"--data=%1"_s.arg(megabytes * qint64(1'000'000));
#endif
        const Outcome outcome = sandbox.run(u"prlimit"_s, QStringList{cap, Sandbox::cliProgram(), u"--kubeconfig"_s,
                                                                      sandbox.write(u"config"_s, kubeConfig)}
                                                              + command.split(u' '));
        return outcome.status == 1 ? outcome.err : u"exit status %1"_s.arg(outcome.status);
    }
};

const Suite<LimitTest> limitSuite;

} // namespace Podhatch

#include "limittest.moc"
