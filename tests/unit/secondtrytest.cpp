#include "core/cluster/changerequest.h"
#include "core/problems/itemwatch.h"
#include "core/threads/threads.h"
#include "tests/support/fakeserver.h"
#include "tests/support/permits.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// What must hold when a request has failed and may be sent again.
class SecondTryTest : public QObject
{
    Q_OBJECT

private slots:
    void aChangeIsNotSentAgainAfterTheMark()
    {
        Sandbox sandbox;
        std::unique_ptr<Workspace> workspace;
        FakeServer server([&workspace](const HttpHead &, QTcpSocket &client) {
            ContextMarks{.isReadOnly = true}.store(workspace->settings(), idOf(*workspace));
            FakeServer::reply(client, "429 Slow\r\nRetry-After: 1");
        });
        Lab::useKubeConfig(sandbox, u"server: '%1'"_s.arg(server.url()), {});
        workspace = sandbox.workspace();
        const HttpRequest deletion{"DELETE", "/api/v1/namespaces/n/pods/p", {}, {}};
        QCOMPARE(await(sendChange(permitFor(clusterOf(*workspace)), deletion, nullptr)).error().kind,
                 Error::Kind::ReadOnly);
        QCOMPARE(server.requests.size(), 1);
    }

    void itemsFromBeforeAnOutageAreNotCurrent()
    {
        Sandbox sandbox;
        const auto hasFailed = std::make_shared<std::atomic<bool>>(false);
        FakeServer server([hasFailed](const HttpHead &request, QTcpSocket &client) {
            const QByteArray items = *hasFailed ? "" : "{\"metadata\":{\"name\":\"old\"}}";
            if (!request.firstLine.contains("watch=true"))
                FakeServer::reply(client, "200 OK",
                                  "{\"kind\":\"List\",\"metadata\":{\"resourceVersion\":\"1\"},\"items\":[" + items
                                      + "]}");
            else if (*hasFailed)
                FakeServer::reply(client, "200 OK",
                                  "{\"type\":\"ERROR\",\"object\":{\"kind\":\"Status\",\"code\":410}}\n");
            else
                client.abort();
        });
        Lab::useKubeConfig(sandbox, u"server: '%1'"_s.arg(server.url()), {});
        const auto workspace = sandbox.workspace();
        const auto countOnRecovery = [cluster = clusterOf(*workspace), hasFailed](QObject *scope) {
            auto *job = new Job<qsizetype>(scope);
            auto *watch = new ItemWatch(cluster, {Source::Pods, ResourceKind::pods()}, true, job);
            connect(watch, &ItemWatch::changed, job, [job, watch, hasFailed] {
                if (watch->shelf().error)
                    *hasFailed = true;
                else if (*hasFailed)
                    job->finish(watch->shelf().items.size());
            });
            watch->start();
            return job;
        };
        const Result<qsizetype> count = await(runOnIoThread<qsizetype>(nullptr, countOnRecovery));
        QVERIFY_OK(count);
        QCOMPARE(*count, 0);
    }

    void rowsFromBeforeAnOutageAreNotLive()
    {
        bool hasFailed = false;
        FakeServer server([&hasFailed](const HttpHead &request, QTcpSocket &client) {
            QByteArray table =
                "{'kind':'Table','metadata':{'resourceVersion':'NAME'},'columnDefinitions':[{'name':'Name'}],"
                "'rows':[{'cells':['NAME'],'object':{'metadata':{'name':'NAME','uid':'NAME'}}}]}";
            if (!request.firstLine.contains("watch=true"))
                FakeServer::reply(client, "200 OK",
                                  table.replace("NAME", hasFailed ? "new" : "old").replace('\'', '"'));
            else if (!hasFailed)
                client.abort();
            else if (request.firstLine.contains("resourceVersion=old"))
                FakeServer::reply(client, "200 OK",
                                  R"({"type":"ERROR","object":{"kind":"Status","code":410}})"
                                  "\n");
            else
                client.write("HTTP/1.1 200 OK\r\n\r\n");
        });
        Sandbox sandbox;
        Lab::useKubeConfig(sandbox, u"server: '%1'"_s.arg(server.url()), {});
        const auto workspace = sandbox.workspace();
        QStringList liveRows;
        ResourceModel model;
        connect(&model, &ResourceModel::changed, &model, [&] {
            hasFailed = hasFailed || model.state().error.has_value();
            if (hasFailed && model.state().phase == WatchState::Phase::Live)
                liveRows.append(model.row(0).name);
        });
        model.watch(clusterOf(*workspace), ResourceQuery::pods(u"default"_s));
        QTRY_VERIFY_WITH_TIMEOUT(liveRows.contains("new"_L1), patience);
        QVERIFY(!liveRows.contains("old"_L1));
    }
};

const Suite<SecondTryTest> secondTrySuite;

} // namespace Podhatch

#include "secondtrytest.moc"
