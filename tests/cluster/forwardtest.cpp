#include "core/forward/portforward.h"
#include "tests/support/lab.h"
#include "tests/support/suite.h"

#include <QTcpServer>
#include <QTcpSocket>

#include <deque>

using namespace Qt::StringLiterals;

namespace Podhatch {

class ForwardTest : public QObject
{
    Q_OBJECT

private slots:
    void carriesManyConnectionsWhileOneIsStuck_data()
    {
        QTest::addColumn<QString>("context");
        QTest::newRow("SPDY") << "operator";
        QTest::newRow("WebSocket") << "v4";
    }

    void carriesManyConnectionsWhileOneIsStuck()
    {
        QFETCH(QString, context);
        const Lab::OwnPod pod(
            u"busybox"_s,
            u"command: [sh, -c, 'mkdir /w; head -c 60000000 /dev/zero >/w/big; head -c 900000 /dev/urandom >/w/index.html; httpd -p 80 -h /w; nc -ll -p 7 -e cat'], readinessProbe: {tcpSocket: {port: 7}, periodSeconds: 1}"_s);
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const ObjectRef object = ObjectRef::pod(clusterOf(*workspace, context), u"default"_s, pod.name);
        const PortForward web({object, u"80"_s});
        const PortForward echo({object, u"7"_s});
        QTRY_VERIFY_WITH_TIMEOUT(isLive(web) && isLive(echo), patience);

        QTcpSocket stuck;
        stuck.setReadBufferSize(1000);
        stuck.connectToHost(QHostAddress::LocalHost, web.status().localPort);
        stuck.write("GET /big HTTP/1.0\r\n\r\n");
        std::deque<QTcpSocket> clients(30);
        for (QTcpSocket &client : clients) {
            client.connectToHost(QHostAddress::LocalHostIPv6, web.status().localPort);
            client.write("GET / HTTP/1.0\r\n\r\n");
            QTest::qWait(30); // BusyBox's httpd has a short backlog.
        }
        const QByteArray page = Lab::inPod(pod.name, u"cat /w/index.html"_s);
        for (QTcpSocket &client : clients) {
            QTRY_COMPARE_WITH_TIMEOUT(client.state(), QAbstractSocket::UnconnectedState, patience);
            QVERIFY(client.readAll().endsWith(page));
        }
        QTRY_COMPARE_WITH_TIMEOUT(web.status().connections, 1, patience);
        QVERIFY(web.status().bytesDown > 30 * page.size() && web.status().bytesDown < 30 * page.size() + 20'000'000);

        const QByteArray content = randomBytes(8'000'000);
        QTcpSocket both;
        both.connectToHost(QHostAddress::LocalHost, echo.status().localPort);
        both.write(content);
        QTRY_COMPARE_WITH_TIMEOUT(both.bytesAvailable(), content.size(), patience);
        QVERIFY(both.readAll() == content);
    }

    void theCommandLineServesAClientThatHasStoppedSending()
    {
        const Sandbox sandbox;
        const auto program = sandbox.start(Sandbox::cliProgram(), {u"port-forward"_s, u"web"_s, u":8080"_s});
        QTRY_VERIFY_WITH_TIMEOUT(program->canReadLine(), patience);
        const QString port = QString::fromUtf8(program->readLine()).section(u':', 1).section(u' ', 0, 0);
        const QByteArray script =
            "import socket, sys\ns = socket.create_connection(('127.0.0.1', sys.argv[1]))\n"
            "s.sendall(b'GET / HTTP/1.0\\r\\n\\r\\n')\ns.shutdown(socket.SHUT_WR)\nprint(s.makefile().read())";
        QVERIFY(sandbox.run(u"python3"_s, {u"-"_s, port}, script).out.contains("hello"));
        QCOMPARE(sandbox.shell(u"ss -Hltn sport = :%1 | awk '{ print $4 }' | sort"_s.arg(port).toUtf8()),
                 u"127.0.0.1:%1\n[::1]:%1\n"_s.arg(port).toUtf8());

        for (const auto &[arguments, reason] :
             {std::pair(u"web %1:8080"_s.arg(port), "already in use"_L1),
              {u"web 70000:1"_s, "up to 65535"_L1},
              {u"web :name"_s, "has no TCP port"_L1},
              {u"none :80"_s, "not found"_L1},
              {u"web :80 --context viewer"_s, "lacks the verb \"create\" on pods/portforward"_L1}}) {
            const Outcome outcome = sandbox.cli(QStringList{u"port-forward"_s} + arguments.split(u' '));
            QCOMPARE(outcome.status, 1);
            QVERIFY_CONTAINS(outcome.err, reason);
        }
        program->terminate();
        QCOMPARE(finish(*program).status, 0);
    }

    void movesToTheReplacement()
    {
        const Lab::Shop shop;
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = clusterOf(*workspace);
        const PortForward service({shop.object(cluster, u"svc/storefront"_s), u"80"_s});
        QTRY_VERIFY_WITH_TIMEOUT(isLive(service), patience);
        const QString first = service.status().pod;
        const PortForward pod({ObjectRef::pod(cluster, shop.name, first), u"http"_s});
        const PortForward closed({ObjectRef::pod(cluster, shop.name, first), u"81"_s});
        QTRY_VERIFY_WITH_TIMEOUT(isLive(pod) && isLive(closed), patience);
        QVERIFY(Lab::talkTo(service.status().localPort).contains(first.toUtf8()));
        QCOMPARE(Lab::talkTo(closed.status().localPort), QByteArray());
        QTRY_VERIFY_WITH_TIMEOUT(closed.status().lastFailure, patience);
        QVERIFY_CONTAINS(closed.status().lastFailure->message, "Nothing listens"_L1);

        shop.kubectl(u"rollout restart deploy/storefront"_s);
        shop.kubectl(u"rollout status deploy/storefront"_s);
        for (const PortForward *forward : {&service, &pod}) {
            const auto isMoved = [&] {
                const QByteArray answer = Lab::talkTo(forward->status().localPort);
                return answer.contains("Served by") && !answer.contains(first.section(u'-', 1, 1).toUtf8());
            };
            QTRY_VERIFY_WITH_TIMEOUT(isMoved(), patience);
        }
    }

private:
    static bool isLive(const PortForward &forward) { return forward.status().state.phase == WatchState::Phase::Live; }
};

const Suite<ForwardTest> forwardSuite;

} // namespace Podhatch

#include "forwardtest.moc"
