#include "core/threads/threads.h"
#include "core/transport/httpreply.h"
#include "tests/support/lab.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

class ProxyTest : public QObject
{
    Q_OBJECT

private slots:
    void aWrongPasswordIsSentOnce()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const Lab::SquidLog log;
        // The gateway's context matters: without HTTP/2 each request dials for itself.
        QList<ClusterPtr> clusters;
        for (const QString &context : {u"hidden"_s, u"gateway"_s}) {
            Lab::assignProxy(*workspace, context, u"http://odd:mistyped@127.0.0.1:3128"_s);
            clusters.append(clusterOf(*workspace, context));
        }
        int rejections = 0;
        for (int i = 0; i < 10; ++i) {
            listTable(clusters[i % 2], ResourceQuery::pods(u"default"_s), workspace.get())
                ->then([&rejections](const Result<Table> &table) {
                    rejections +=
                        !table && table.error().message.contains("rejected the password for \"odd\""_L1) ? 1 : 0;
                });
        }
        QCOMPARE(Lab::exec(clusters[0], u"busybox"_s, {"true"}).error().kind, Error::Kind::ProxyLogin);
        QTRY_COMPARE_WITH_TIMEOUT(rejections, 10, patience);
        QVERIFY(!Lab::listPods(clusters[1]));
        QTRY_COMPARE_WITH_TIMEOUT(log.lines(u"/407"_s).size(), 1, patience);

        clusters[0]->retryProxyLogin();
        QVERIFY(!Lab::listPods(clusters[0]));
        QTRY_COMPARE_WITH_TIMEOUT(log.lines(u"/407"_s).size(), 2, patience);

        workspace->supplyProxyLogin(clusters[0]->id(), *await(clusters[0]->route(nullptr)),
                                    {u"odd"_s, QString::fromUtf8(Lab::oddPassword)});
        QVERIFY(Lab::listPods(clusters[0]));
        QCOMPARE(log.lines(u"/407"_s).size(), 2);
    }

    void everyKindOfProxyReportsAWrongPassword()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        for (const char *url : {"http://demo:no@127.0.0.1:8888", "socks5://demo:no@127.0.0.1:1080",
                                "socks5://127.0.0.1:1080", "http://127.0.0.1:3128"}) {
            Lab::assignProxy(*workspace, {}, QString::fromUtf8(url));
            QCOMPARE(Lab::listPods(clusterOf(*workspace)).error().kind, Error::Kind::ProxyLogin);
        }
    }

    void switchingMovesWatchesAndSparesOtherContexts()
    {
        const Sandbox sandbox;
        const QByteArray kubeconfig = contentOf(Lab::path(u"kubeconfig"_s));
        const auto workspace = sandbox.workspace();
        ResourceModel hidden;
        ResourceModel direct;
        hidden.watch(clusterOf(*workspace, u"hidden"_s), ResourceQuery::pods(u"default"_s));
        QTRY_VERIFY_WITH_TIMEOUT(hidden.state().error, patience);
        Lab::assignProxy(*workspace, u"hidden"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        QTRY_COMPARE_WITH_TIMEOUT(hidden.state().phase, WatchState::Phase::Live, patience);

        const Lab::SquidLog log;
        direct.watch(clusterOf(*workspace, u"direct"_s), ResourceQuery::pods(u"default"_s));
        QVERIFY(Lab::exec(clusterOf(*workspace, u"direct"_s), u"busybox"_s, {"true"}));
        const Lab::PendingPod pod;
        QTRY_VERIFY_WITH_TIMEOUT(Lab::hasRow(hidden, pod.name) && Lab::hasRow(direct, pod.name), patience);

        // A dead proxy is not quietly skipped, although the server is within direct reach.
        Lab::assignProxy(*workspace, u"direct"_s, u"http://127.0.0.1:9"_s);
        QTRY_VERIFY_WITH_TIMEOUT(direct.state().error, patience);
        QCOMPARE(direct.state().error->kind, Error::Kind::ProxyUnreachable);
        QVERIFY(Lab::hasRow(direct, pod.name));
        QCOMPARE(hidden.state().phase, WatchState::Phase::Live);
        QCOMPARE(log.lines(u"CONNECT 10.88.0.1:6443"_s), QStringList());
        QCOMPARE(contentOf(Lab::path(u"kubeconfig"_s)), kubeconfig);
    }

    void manyWatchesDoNotStarveRequestsOverHttp1()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = clusterOf(*workspace, u"gateway"_s);
        std::array<ResourceModel, 14> models;
        for (ResourceModel &model : models)
            model.watch(cluster, ResourceQuery::pods(u"default"_s));
        for (const ResourceModel &model : models)
            QTRY_COMPARE_WITH_TIMEOUT(model.state().phase, WatchState::Phase::Live, patience);
        const Lab::PendingPod pod;
        for (const ResourceModel &model : models)
            QTRY_VERIFY_WITH_TIMEOUT(Lab::hasRow(model, pod.name), patience);
        QVERIFY(Lab::listPods(cluster));
    }

    void aCancelDuringTheHandshakeSparesOtherRequests_data()
    {
        QTest::addColumn<QString>("context");
        QTest::newRow("HTTP/2") << "hidden";
        QTest::newRow("HTTP/1.1") << "gateway";
    }

    void aCancelDuringTheHandshakeSparesOtherRequests()
    {
        QFETCH(QString, context);
        Lab::BadLink link({u"--delay-ms=200"_s});
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        Lab::assignProxy(*workspace, context, link.proxyUrl());
        const ClusterPtr cluster = clusterOf(*workspace, context);
        std::optional<Result<QByteArray>> answer;
        QObject owner;
        const QPointer<QObject> cancelled = cluster->request({"GET", "/api"}, &owner);
        cluster->request({"GET", "/version"}, &owner)->then([&answer](const Result<QByteArray> &body) {
            answer = body;
        });
        QTRY_VERIFY_WITH_TIMEOUT(link.bytesCarried() > 0, patience);
        delete cancelled;
        QTRY_VERIFY_WITH_TIMEOUT(answer.has_value(), patience);
        QVERIFY_OK(*answer);
    }

    // The failed request is dropped while the next one already waits for the same connection.
    void aRequestRightAfterAFailedDialHearsOfItsOwn()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        Lab::assignProxy(*workspace, u"hidden"_s, Lab::BadLink({}).proxyUrl());
        const ClusterPtr cluster = clusterOf(*workspace, u"hidden"_s);
        const auto second = await(runOnIoThread<HttpResponse>(nullptr, [cluster](QObject *scope) {
            auto *job = new Job<HttpResponse>(scope);
            cluster->link(job)->thenOrFail(job, [job](const Link &link) {
                link.transport->send({"GET", "/api"}, job)->then([job, link](const Result<HttpResponse> &) {
                    link.transport->send({"GET", "/version"}, job)->then([job](const Result<HttpResponse> &answer) {
                        job->finish(answer);
                    });
                });
            });
            return job;
        }));
        QVERIFY(!second);
        QVERIFY2(second.error().kind == Error::Kind::ProxyUnreachable, qPrintable(second.error().message));
    }

    void theProxyLoginStopsAtTheProxy()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const qsizetype start = gatewayLog().size();
        for (const QString &bypass : {QString(), u"10.88.0.1"_s}) {
            Lab::assignProxy(*workspace, u"gateway"_s, u"http://demo:demo@127.0.0.1:3128"_s,
                             [&bypass](ProxyProfile &profile) { profile.bypass = bypass; });
            const ClusterPtr cluster = clusterOf(*workspace, u"gateway"_s);
            QVERIFY(Lab::listPods(cluster) && Lab::exec(cluster, u"busybox"_s, {"true"}));
        }
        QTRY_COMPARE_WITH_TIMEOUT(gatewayLog().sliced(start).filter(u"/exec"_s).size(), 2, patience);
        for (const QString &line : gatewayLog().sliced(start))
            QVERIFY2(line.endsWith("proxy-authorization=-"_L1), qPrintable(line));
    }

    void credentialsFollowNoRedirectToAnotherHost()
    {
        Sandbox sandbox;
        const QString cluster = u"server: 'https://10.88.0.1/%1', certificate-authority: LAB/ca.crt"_s;
        Lab::useKubeConfig(sandbox, cluster.arg("moved-here"_L1), u"username: demo, password: demo"_s);
        QCOMPARE(sandbox.cli({u"get"_s, u"pods"_s}).status, 0);
        Lab::useKubeConfig(sandbox, cluster.arg("moved-away"_L1), u"username: demo, password: demo"_s);
        QVERIFY_CONTAINS(sandbox.cli({u"get"_s, u"pods"_s}).err, "redirected the request to https://127.0.0.1,"_L1);
        QVERIFY(!Lab::exec(clusterOf(*sandbox.workspace()), u"busybox"_s, {"true"}));
        QCOMPARE(gatewayLog().filter(u"127.0.0.1 "_s), QStringList());
    }

    void theSystemProfileAddsItsLoginToTheSystemsProxy()
    {
        Sandbox sandbox;
        sandbox.cli({u"proxy"_s, u"add"_s, u"desk"_s, u"system"_s, u"--user=demo"_s, u"--auth=auto"_s});
        sandbox.set(u"PODHATCH_PROXY_PASSWORD"_s, u"demo"_s);
        const QStringList list{u"--proxy-profile=desk"_s, u"--context=hidden"_s, u"get"_s, u"pods"_s};
        QVERIFY_CONTAINS(sandbox.cli(list).err, "name no proxy"_L1);
        sandbox.set(u"https_proxy"_s, u"127.0.0.1:3128"_s);
        QCOMPARE(sandbox.cli(list).status, 0);
    }

    void managesProfilesFromTheCommandLine()
    {
        Sandbox sandbox;
        const auto cli = [&sandbox](const QString &line, const QByteArray &input = {}) {
            return sandbox.cli(line.split(u' '), input);
        };
        const Outcome added = cli(u"proxy add office https://127.0.0.1:3129 --user odd --password-stdin --ca-file "_s
                                      + Lab::path(u"proxy-ca.crt"_s),
                                  "SECRET\n");
        QCOMPARE(added.status, 0);
        QVERIFY_CONTAINS(added.err, "the password was not stored"_L1);
        QVERIFY(!contentOf(sandbox.path(u".config/podhatch/settings.json"_s)).contains("SECRET"));
        QCOMPARE(cli(u"proxy use office --context hidden"_s).status, 0);
        QVERIFY_CONTAINS(cli(u"get pods --context hidden"_s).err, "PODHATCH_PROXY_PASSWORD"_L1);
        sandbox.set(u"PODHATCH_PROXY_PASSWORD"_s, QString::fromUtf8(Lab::oddPassword));
        QCOMPARE(cli(u"get pods --context hidden"_s).status, 0);

        const Outcome swapped = cli(u"proxy add http://a:SECRET@proxy.test:1 office"_s);
        QVERIFY(swapped.status == 1 && !swapped.err.contains("SECRET"_L1));
        QCOMPARE(cli(u"proxy use office --default"_s).status, 0);
        const QJsonValue listed = QJsonDocument::fromJson(cli(u"proxy list -o json"_s).out)[0];
        QCOMPARE(listed[u"url"].toString(), u"https://127.0.0.1:3129"_s);
        QVERIFY(listed[u"default"].toBool());
        QCOMPARE(cli(u"proxy remove office"_s).status, 0);
        QVERIFY_CONTAINS(cli(u"get pods --context hidden"_s).err, "by a direct connection"_L1);
        QVERIFY_CONTAINS(cli(u"get pods --proxy-profile office"_s).err, "no proxy profile \"office\""_L1);
    }

    void keepsThePasswordInARealKeychain()
    {
        Sandbox sandbox;
        for (const QString &name :
             {u"PODHATCH_KEYCHAIN"_s, u"DISPLAY"_s, u"XDG_DATA_HOME"_s, u"GNOME_KEYRING_CONTROL"_s})
            sandbox.environment.remove(name);
        sandbox.set(u"XDG_RUNTIME_DIR"_s, sandbox.path());
        sandbox.set(u"XDG_CURRENT_DESKTOP"_s, u"GNOME"_s);
        sandbox.set(u"CLI"_s, Sandbox::cliProgram());
        const QString script = sandbox.script(
            u"session"_s,
            "printf unlock | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null 2>&1 &\n"
            "trap \"kill $!\" EXIT\n"
            "for i in $(seq 200); do dbus-send --print-reply --dest=org.freedesktop.DBus / "
            "org.freedesktop.DBus.GetNameOwner string:org.freedesktop.secrets >/dev/null 2>&1 && break; sleep 0.1; "
            "done\n"
            // Of several at once, the profile and the password that remain are the same command's.
            "for i in 1 2 3; do for login in demo:demo odd:p%40ss%3Aw%2Frd%23%C3%BC%20%25; do\n"
            "$CLI proxy add office $login@127.0.0.1:3128 & adding=\"$adding $!\"; done; done; wait $adding\n"
            "$CLI --proxy-profile office --context hidden exec busybox -- echo matched\n"
            "$CLI proxy add office 127.0.0.1:3128 --user odd --password-stdin\n"
            "$CLI --proxy-profile office --context hidden exec busybox -- echo through\n"
            "cp .config/podhatch/settings.json before.json\n"
            "$CLI proxy remove office\n"
            "cp before.json .config/podhatch/settings.json\n"
            "$CLI --proxy-profile office --context hidden get pods 2>&1");
        const Outcome outcome = sandbox.run(u"dbus-run-session"_s, {u"--"_s, script}, Lab::oddPassword);
        QVERIFY2(outcome.out.contains("matched\n"), qPrintable(outcome.err));
        QVERIFY2(outcome.out.contains("through\n"), qPrintable(outcome.err));
        QVERIFY_CONTAINS(QString::fromUtf8(outcome.out), "none is stored"_L1);
        QCOMPARE(sandbox.run(u"grep"_s, {u"-rlF"_s, u"p@ss:w/rd"_s, u"."_s}).out, QByteArray());
    }

private:
    static QStringList gatewayLog()
    {
        return QString::fromUtf8(contentOf(Lab::path(u"logs/gateway-access.log"_s))).split(u'\n', Qt::SkipEmptyParts);
    }
};

const Suite<ProxyTest> proxySuite;

} // namespace Podhatch

#include "proxytest.moc"
