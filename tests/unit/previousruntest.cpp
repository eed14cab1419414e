#include "core/logs/logfeeds.h"
#include "tests/support/fakeserver.h"
#include "tests/support/sandbox.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// A real kubelet holds the state just after a crash only for a moment.
class PreviousRunTest : public QObject
{
    Q_OBJECT

private slots:
    void isTheRunThatCrashed_data()
    {
        QTest::addColumn<QByteArray>("state");
        QTest::addColumn<QByteArray>("phase");
        QTest::addColumn<QByteArray>("shown");
        QTest::newRow("just crashed") << "terminated"_ba
                                      << "Running"_ba
                                      << "current"_ba;
        QTest::newRow("backing off") << "waiting"_ba
                                     << "Running"_ba
                                     << "previous"_ba;
        QTest::newRow("running again") << "running"_ba
                                       << "Running"_ba
                                       << "previous"_ba;
        QTest::newRow("ended for good") << "terminated"_ba
                                        << "Failed"_ba
                                        << "previous"_ba;
    }

    void isTheRunThatCrashed()
    {
        QFETCH(QByteArray, state);
        QFETCH(QByteArray, phase);
        QFETCH(QByteArray, shown);
        QByteArray pod = "{'kind':'Pod','metadata':{'name':'web','namespace':'shop','uid':'1'},'spec':{'containers':"
                         "[{'name':'main'}]},'status':{'phase':'PHASE','containerStatuses':[{'name':'main',"
                         "'restartCount':2,'containerID':'containerd://3','state':{'STATE':{}}}]}}";
        pod.replace("PHASE", phase).replace("STATE", state).replace('\'', '"');
        const FakeServer server([&](const HttpHead &request, QTcpSocket &client) {
            if (!request.firstLine.contains("/log?"))
                FakeServer::reply(client, "200 OK", pod);
            else if (!request.firstLine.contains("previous=true"))
                FakeServer::reply(client, "200 OK", "2024-01-01T10:00:09Z current\n");
            else if (state == "terminated" && phase == "Running")
                FakeServer::reply(client, "200 OK", "unable to retrieve container logs for containerd://2");
            else
                FakeServer::reply(client, "200 OK", "2024-01-01T10:00:00Z previous\n");
        });
        Sandbox sandbox;
        const QString config =
            u"contexts: [{name: a, context: {cluster: a}}]\nclusters: [{name: a, cluster: {server: '%1'}}]"_s;
        sandbox.set(u"KUBECONFIG"_s, sandbox.write(u"config"_s, config.arg(server.url()).toUtf8()));
        const auto workspace = sandbox.workspace();

        LogDocument document;
        LogFeeds feeds(document, {{}, true}, {.follows = true, .previous = true, .outlivesRestarts = true});
        feeds.add({ObjectRef::pod(clusterOf(*workspace, u"a"_s), u"shop"_s, u"web"_s)});
        QTRY_VERIFY_WITH_TIMEOUT(feeds.phase() == WatchState::Phase::Stopped, patience);
        QTRY_COMPARE_WITH_TIMEOUT(document.rowCount(), 1, patience);
        QCOMPARE(document.buffer().at(0).text.toByteArray(), shown);
    }
};

const Suite<PreviousRunTest> previousRunSuite;

} // namespace Podhatch

#include "previousruntest.moc"
