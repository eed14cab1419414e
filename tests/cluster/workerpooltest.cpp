#include "core/threads/workerpool.h"
#include "core/auth/pluginhost.h"
#include "core/base/text.h"
#include "core/threads/threads.h"
#include "tests/support/fakeserver.h"
#include "tests/support/lab.h"

#include <QSemaphore>

using namespace Qt::StringLiterals;

namespace Podhatch {

class WorkerPoolTest : public QObject
{
    Q_OBJECT

private slots:
    // Each worker lists pods. That needs a worker for the route, which fetches and runs a PAC script; one for the OIDC
    // refresh, which itself waits for one that gets a Kerberos token for the proxy; and one to parse each answer.
    void twoHundredWorkersGetTheWorkersTheyWaitFor()
    {
        Sandbox sandbox;
        qputenv("KRB5_CONFIG", Lab::path(u"kerberos/krb5.conf"_s).toUtf8());
        qputenv("KRB5CCNAME", sandbox.write(u"ticket"_s, contentOf(Lab::path(u"kerberos/ticket"_s))).toUtf8());
        const FakeServer scripts([](const HttpHead &, QTcpSocket &client) {
            FakeServer::reply(client, "200 OK", "function FindProxyForURL() { return 'PROXY localhost:3142'; }");
        });
        sandbox.set(u"XDG_CURRENT_DESKTOP"_s, u"KDE"_s);
        sandbox.write(u".config/kioslaverc"_s, "ProxyType=2\nProxy Config Script=" + scripts.url().toUtf8() + "/p.pac");
        const QString refreshToken = "valid-"_L1 + QLatin1String(randomToken());
        const QString kubeconfig = Lab::useKubeConfig(
            sandbox, u"server: 'https://api.lab.test:6443', certificate-authority: LAB/ca.crt"_s,
            u"auth-provider: {name: oidc, config: {idp-issuer-url: 'https://login.lab.test:5556', client-id: podhatch, "
            u"idp-certificate-authority: LAB/ca.crt, id-token: a.e30.c, refresh-token: %1}}"_s.arg(refreshToken));
        RoutePolicy policy;
        policy.environment = sandbox.environment;
        policy.profile = *ProxyProfile::fromUrl(u"Desktop"_s, u"system"_s);
        policy.profile->server.auth = ProxyServer::Auth::Auto;
        const auto workspace = sandbox.workspace();
        const Context context = *workspace->kubeConfigs().config().find(idOf(*workspace));
        const ClusterPtr cluster = Cluster::create(context.id, PluginHost::create(PluginHost::Console::Provided));

        const auto started = std::make_shared<std::atomic<int>>(0);
        QStringList outcomes;
        QObject owner;
        for (int i = 0; i < 200; ++i) {
            runOnWorker<Table>(&owner, [cluster, started](Worker &worker) {
                ++*started;
                return worker.await(listTable(cluster, ResourceQuery::pods(u"default"_s), nullptr));
            })->then([&outcomes](const Result<Table> &pods) {
                outcomes.append(pods ? u"listed"_s : pods.error().text());
            });
        }
        // None can end before the cluster is configured.
        const bool areAllWaiting = QTest::qWaitFor([&started] { return *started == 200; }, patience);
        cluster->configure(ClusterSetup{context, policy});
        QTRY_COMPARE_WITH_TIMEOUT(outcomes.size(), 200, 2 * patience);
        QVERIFY(areAllWaiting);
        outcomes.removeDuplicates();
        QCOMPARE(outcomes.join(u'\n'), u"listed"_s);
        QVERIFY(!scripts.requests.isEmpty());
        QVERIFY(!contentOf(kubeconfig).contains(refreshToken.toUtf8()));
    }

    void busyWorkersAreStillLimited()
    {
        const auto started = std::make_shared<std::atomic<int>>(0);
        const auto gate = std::make_shared<QSemaphore>();
        for (int i = 0; i < 200; ++i) {
            WorkerPool::start([started, gate] {
                ++*started;
                gate->acquire();
            });
        }
        QTRY_VERIFY_WITH_TIMEOUT(*started >= WorkerPool::mostBusy, patience);
        QTest::qWait(200);
        const int atOnce = *started;
        gate->release(200);
        QCOMPARE(atOnce, WorkerPool::mostBusy);
        QTRY_COMPARE_WITH_TIMEOUT(started->load(), 200, patience);
    }
};

const Suite<WorkerPoolTest> workerPoolSuite;

} // namespace Podhatch

#include "workerpooltest.moc"
