#include "core/exec/execstream.h"
#include "core/forward/portforward.h"
#include "tests/support/lab.h"

#include <QSignalSpy>
#include <QTcpSocket>

#include <deque>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Leaves this process only so many free descriptors, for as long as it lives.
class Shortage
{
public:
    explicit Shortage(int left)
    {
        getrlimit(RLIMIT_NOFILE, &m_before);
        const rlimit lower{256, m_before.rlim_max};
        setrlimit(RLIMIT_NOFILE, &lower);
        for (int taken = 0; (taken = open("/dev/null", O_RDONLY | O_CLOEXEC)) >= 0;)
            m_taken.append(taken);
        for (; left > 0; --left)
            close(m_taken.takeLast());
    }

    ~Shortage()
    {
        for (const int taken : std::as_const(m_taken))
            close(taken);
        setrlimit(RLIMIT_NOFILE, &m_before);
    }
    Q_DISABLE_COPY_MOVE(Shortage)

private:
    rlimit m_before{};
    QList<int> m_taken;
};

} // namespace

class DescriptorTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_pod.emplace(
            u"busybox"_s,
            u"command: [nc, -ll, -p, '7', -e, cat], readinessProbe: {tcpSocket: {port: 7}, periodSeconds: 1}"_s);
    }

    void cleanupTestCase() { m_pod.reset(); }

    void aCrowdOfClientsIsServedInTurn_data()
    {
        QTest::addColumn<int>("limit");
        QTest::addColumn<int>("count");
        QTest::newRow("the usual limit") << 1024 << 600;
        QTest::newRow("a tight one") << 64 << 80;
    }

    void aCrowdOfClientsIsServedInTurn()
    {
        QFETCH(int, limit);
        QFETCH(int, count);
        const Sandbox sandbox;
        const auto forward = sandbox.start(u"sh"_s, {u"-c"_s, uR"(ulimit -n %1 && exec "$@")"_s.arg(limit), u"sh"_s,
                                                     Sandbox::cliProgram(), u"port-forward"_s, m_pod->name, u":7"_s});
        const auto stop = qScopeGuard([&forward] {
            forward->terminate();
            finish(*forward);
        });
        QTRY_VERIFY_WITH_TIMEOUT(forward->canReadLine(), patience);
        const quint16 port = forward->readLine().split(':').last().split(' ').first().toUShort();

        QTcpSocket first;
        first.connectToHost(QHostAddress::LocalHost, port);
        first.write("before");
        QTRY_COMPARE_WITH_TIMEOUT(first.bytesAvailable(), 6, patience);
        std::deque<QTcpSocket> clients{size_t(count)};
        int served = 0;
        for (QTcpSocket &client : clients) {
            connect(&client, &QTcpSocket::readyRead, this, [&served, &client] {
                served += client.readAll() == "x" ? 1 : 0;
                client.close();
            });
            client.connectToHost(QHostAddress::LocalHost, port);
            client.write("x");
        }
        QTRY_COMPARE_WITH_TIMEOUT(served, count, 6 * patience);
        first.write(" after");
        QTRY_COMPARE_WITH_TIMEOUT(first.peek(100), "before after"_ba, patience);
    }

    void aShortageOnlyDelays_data()
    {
        QTest::addColumn<int>("left");
        QTest::newRow("none left") << 0;
        QTest::newRow("enough to begin") << 14;
    }

    void aShortageOnlyDelays()
    {
        QFETCH(int, left);
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = clusterOf(*workspace);
        const ClusterPtr unused = clusterOf(*workspace, u"proxied"_s);
        const ContainerRef container{u"default"_s, m_pod->name, {}};
        const PortForward forward({ObjectRef::pod(cluster, u"default"_s, m_pod->name), u"7"_s});
        ExecStream running(cluster, {container, {"cat"}, true});
        const QSignalSpy started(&running, &ExecStream::started);
        const QSignalSpy echoed(&running, &ExecStream::output);
        QTRY_VERIFY_WITH_TIMEOUT(forward.status().state.phase == WatchState::Phase::Live && started.size() == 1,
                                 patience);

        QObject scope;
        QTcpSocket client;
        QVERIFY(client.bind(QHostAddress::LocalHost));
        int done = 0;
        QStringList errors;
        {
            const Shortage shortage(left);
            client.connectToHost(QHostAddress::LocalHost, forward.status().localPort);
            client.write("x");
            const auto count = [&](const auto &result) {
                ++done;
                if (!result)
                    errors.append(result.error().text());
            };
            for (int i = 0; i < 6; ++i) {
                runToEnd(cluster, {container, {"true"}}, &scope)->then(count);
                unused->request({"GET", "/version"}, &scope)->then(count);
                runOnWorker<Done>(&scope, [](Worker &) {
                    Worker::waitAtMost(std::chrono::milliseconds(200), [] { return false; });
                    return Done();
                })->then(count);
            }
            running.write("still there");
            QTRY_COMPARE_WITH_TIMEOUT(echoed.size(), 1, patience);
            QTest::qWait(500);
        }
        QTRY_COMPARE_WITH_TIMEOUT(done, 18, patience);
        QCOMPARE(errors.join(u'\n'), QString());
        QTRY_COMPARE_WITH_TIMEOUT(client.peek(100), "x"_ba, patience);
    }

private:
    std::optional<Lab::OwnPod> m_pod;
};

const Suite<DescriptorTest> descriptorSuite;

} // namespace Podhatch

#include "descriptortest.moc"
