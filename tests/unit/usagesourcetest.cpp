#include "core/usage/fetchusage.h"
#include "core/usage/objectusage.h"
#include "core/usage/usagepoll.h"
#include "tests/support/fakeserver.h"
#include "tests/support/lab.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Sources of usage figures that fail in ways that the lab's cannot, and clusters with many nodes.
class UsageSourceTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_server.emplace([this](const HttpHead &request, QTcpSocket &client) { answer(request, client); });
        m_answers = {
            {m_group, {"200 OK", "{'preferredVersion':{'version':'v7'}}"}},
            {m_nodeMetrics, {"200 OK", "{'items':[{'metadata':{'name':'n0'},'usage':{'cpu':'2','memory':'1Gi'}}]}"}}};
        haveNodes(2);
        Lab::useKubeConfig(m_sandbox, u"server: '%1'"_s.arg(m_server->url()), {});
        m_workspace = m_sandbox.workspace();
        m_cluster = clusterOf(*m_workspace);
    }

    void cleanup()
    {
        m_cluster.reset();
        m_workspace.reset();
    }

    void watchesShareOnePollThatEndsWithTheLast()
    {
        UsageWatch first;
        UsageWatch second;
        first.start(m_cluster, UsageQuery::nodes());
        second.start(m_cluster, UsageQuery::nodes());
        QCOMPARE(first.state(), UsageWatch::State::Loading);
        QTRY_COMPARE_WITH_TIMEOUT(second.state(), UsageWatch::State::Live, patience);
        QCOMPARE(first.figures().node(u"n0"_s)->usage.cpu, 2.0);
        QCOMPARE(timesAsked(m_nodeMetrics), 1);

        const std::weak_ptr<UsagePoll> poll = UsagePoll::shared(m_cluster, UsageQuery::nodes());
        first.stop();
        QVERIFY(!poll.expired());
        second.stop();
        QVERIFY(poll.expired());
        first.start(m_cluster, UsageQuery::node(u"n0"_s));
        QCOMPARE(first.nodeHistory(u"n0"_s).size(), 1);
    }

    void turnsToTheKubeletsAndLeavesTheServiceAlone_data()
    {
        QTest::addColumn<QByteArray>("path");
        QTest::addColumn<QByteArray>("status");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("said");
        QTest::newRow("missing") << m_group << "404 Not Found"_ba
                                 << "404"_ba
                                 << "has no metrics.k8s.io";
        QTest::newRow("down") << m_nodeMetrics << "503 Unavailable"_ba
                              << "no endpoints"_ba
                              << "503: no endpoints";
        QTest::newRow("denied") << m_nodeMetrics << "403 Forbidden"_ba << m_denial << "may not read nodes";
        QTest::newRow("nonsense") << m_nodeMetrics << "200 OK"_ba
                                  << "<html>"_ba
                                  << "does not hold usage figures";
        QTest::newRow("silent") << m_nodeMetrics << QByteArray() << QByteArray() << "did not answer within 10 s";
    }

    void turnsToTheKubeletsAndLeavesTheServiceAlone()
    {
        QFETCH(QByteArray, path);
        QFETCH(QByteArray, status);
        QFETCH(QByteArray, body);
        QFETCH(QString, said);
        m_answers[path] = {status, body};
        for (int round = 0; round < 2; ++round) {
            const Result<UsageFiguresPtr> figures = await(fetchUsage(m_cluster, UsageQuery::nodes(), this));
            QVERIFY_OK(figures);
            QCOMPARE((*figures)->source, UsageSource::Kubelet);
            QCOMPARE((*figures)->total()->cpu, 1.0);
            QVERIFY_CONTAINS((*figures)->sourceText(), said);
        }
        QCOMPARE(timesAsked(path), 1);
    }

    void aDeadNodeSpoilsOnlyItself()
    {
        m_answers.remove(m_group);
        haveNodes(20, ",{'cells':['off','NotReady,SchedulingDisabled'],'object':{'metadata':{'name':'off'}}}");
        m_answers[summaryOf(3)] = {"503 Unavailable", "no route to host"};
        m_answers[summaryOf(4)] = {"403 Forbidden", "Forbidden"}; // The kubelet's own words.
        m_answers[summaryOf(5)] = {"200 OK", "{'node':"};
        for (int round = 0; round < 2; ++round) {
            const Result<UsageFiguresPtr> figures = await(fetchUsage(m_cluster, UsageQuery::nodes(), this));
            QVERIFY_OK(figures);
            QCOMPARE((*figures)->nodes.size(), 17);
            QCOMPARE((*figures)->gaps.size(), 4);
            QVERIFY_CONTAINS((*figures)->gaps.first().message, QRegularExpression(u"n3.*no route to host"_s));
        }
        QCOMPARE(timesAsked(summaryOf(3)), 1);
        QCOMPARE(timesAsked("/api/v1/nodes/off"), 0);
    }

    void aRoleWithoutTheRightIsDeniedOnce()
    {
        haveNodes(20);
        for (int node = 0; node < 20; ++node)
            m_answers[summaryOf(node)] = {"403 Forbidden", m_denial};
        for (int round = 0; round < 2; ++round)
            QCOMPARE(await(fetchUsage(m_cluster, UsageQuery::claims(), this)).error().kind, Error::Kind::Forbidden);
        QCOMPARE(timesAsked("/api/v1/nodes/n"), 1);
    }

    void refusesTooManyKubelets()
    {
        haveNodes(501);
        const Result<UsageFiguresPtr> figures = await(fetchUsage(m_cluster, UsageQuery::claims(), this));
        QVERIFY(!figures);
        QVERIFY_CONTAINS(figures.error().text(), "at most 500 kubelets"_L1);
        QCOMPARE(timesAsked("/api/v1/nodes/n"), 0);
    }

    void aDeniedNamespaceSpoilsOnlyItself()
    {
        m_answers[m_group + "/v7/namespaces/closed/pods"] = {"403 Forbidden", m_denial};
        m_answers[m_group + "/v7/namespaces/open/pods"] = {"200 OK",
                                                           "{'items':[{'metadata':{'namespace':'open','name':'p'},'"
                                                           "containers':[{'usage':{'cpu':'1','memory':'1'}}]}]}"};
        const Result<UsageFiguresPtr> figures =
            await(fetchUsage(m_cluster, UsageQuery::pods({u"closed"_s, u"open"_s}), this));
        QVERIFY_OK(figures);
        QVERIFY((*figures)->pod(u"open"_s, u"p"_s));
        QVERIFY_CONTAINS((*figures)->gaps.first().message, "namespace closed"_L1);
    }

    void aDeniedPodListSpoilsOnlyItsOwnClaims()
    {
        m_answers["/api/v1/namespaces/closed/pods"] = {"403 Forbidden", m_denial};
        for (const QByteArray &path : {"/api/v1/namespaces/open/pods"_ba, "/api/v1/pods"_ba})
            m_answers[path] = {"200 OK", "{'kind':'Table','columnDefinitions':[{'name':'Name'},{'name':'Node'}],'rows':"
                                         "[{'cells':['p','n0'],'object':{'metadata':{'name':'p'}}}]}"};
        m_answers[summaryOf(0)] = {"200 OK", "{'node':{},'pods':[{'volume':[{'usedBytes':1,'availableBytes':1,"
                                             "'capacityBytes':2,'pvcRef':{'namespace':'open','name':'data'}}]}]}"};
        const Result<UsageFiguresPtr> figures =
            await(fetchUsage(m_cluster, UsageQuery::claims({u"closed"_s, u"open"_s}), this));
        QVERIFY_OK(figures);
        QVERIFY((*figures)->claim(u"open"_s, u"data"_s));
        QVERIFY_CONTAINS((*figures)->gaps.first().message, "namespace closed"_L1);

        const UsageQuery selected{UsageQuery::Of::Claims, {}, {}, u"a=b"_s};
        const Result<UsageFiguresPtr> everywhere = await(fetchUsage(m_cluster, selected, this));
        QVERIFY(everywhere && (*everywhere)->claim(u"open"_s, u"data"_s));
    }

    void figuresGoStaleAndComeBack()
    {
        UsageWatch watch;
        watch.start(m_cluster, UsageQuery::nodes());
        QTRY_COMPARE_WITH_TIMEOUT(watch.state(), UsageWatch::State::Live, patience);
        const auto answers = std::exchange(m_answers, {});
        watch.refresh();
        QTRY_COMPARE_WITH_TIMEOUT(watch.state(), UsageWatch::State::Stale, patience);
        QVERIFY_CONTAINS(watch.stateText(), "out of date"_L1);
        QVERIFY(watch.figures().node(u"n0"_s));
        m_answers = answers;
        m_cluster->retry();
        QTRY_COMPARE_WITH_TIMEOUT(watch.state(), UsageWatch::State::Live, patience);
        QCOMPARE(watch.figures().source, UsageSource::MetricsApi);
    }

    void aFailingPrometheusLeavesWhatWasSeenAndAPauseAsksNothing()
    {
        m_answers[m_nodeMetrics + "/n0"] = {
            "200 OK", "{'kind':'NodeMetrics','metadata':{'name':'n0'},'usage':{'cpu':'2','memory':'1'}}"};
        ObjectUsage usage({m_cluster, {{}, u"v1"_s, u"nodes"_s}, {}, u"n0"_s});
        usage.setPrometheus(*Prometheus::parse(u"m/p:1"_s), {});
        usage.setObject({{u"kind"_s, u"Node"_s}}, {});
        QTRY_VERIFY_WITH_TIMEOUT(usage.historyFailure() && usage.report().measures.first().used, patience);
        QVERIFY(!usage.period().isFromPrometheus);
        QCOMPARE(usage.report().measures.first().history.last().y(), 2.0);

        usage.setPaused(true);
        QCOMPARE(usage.watch().state(), UsageWatch::State::Stopped);
        m_server->requests.clear();
        usage.setPrometheus(*Prometheus::parse(u"m/p:2"_s), {});
        QVERIFY_OK(await(fetchUsage(m_cluster, UsageQuery::nodes(), this)));
        QCOMPARE(timesAsked("/api/v1/namespaces/m"), 0);
    }

private:
    struct Answer
    {
        QByteArray status; // Empty for silence.
        QByteArray body;
    };

    static QByteArray summaryOf(int node)
    {
        return "/api/v1/nodes/n" + QByteArray::number(node) + "/proxy/stats/summary";
    }

    void haveNodes(int count, const QByteArray &moreRows = {})
    {
        QByteArrayList rows;
        for (int node = 0; node < count; ++node) {
            rows.append(u"{'cells':['n%1','Ready'],'object':{'metadata':{'name':'n%1'}}}"_s.arg(node).toUtf8());
            m_answers[summaryOf(node)] = {
                "200 OK", "{'node':{'cpu':{'usageNanoCores':500000000},'memory':{'workingSetBytes':1}}}"};
        }
        m_answers["/api/v1/nodes"] = {"200 OK",
                                      "{'kind':'Table','columnDefinitions':[{'name':'Name'},{'name':'Status'}],'rows':["
                                          + rows.join(',') + moreRows + "]}"};
    }

    qsizetype timesAsked(const QByteArray &start) const
    {
        return std::ranges::count_if(m_server->requests, [&start](const HttpHead &request) {
            return request.firstLine.startsWith("GET " + start);
        });
    }

    void answer(const HttpHead &request, QTcpSocket &client) const
    {
        // A denial makes Podhatch ask who it is. That request has a body, which this server would take for the next.
        if (request.firstLine.startsWith("POST")) {
            FakeServer::reply(client, "404 Not Found\r\nConnection: close");
            return;
        }
        Answer found = m_answers.value(request.firstLine.split(' ').value(1).split('?').first(), {"404 Not Found", {}});
        if (!found.status.isEmpty())
            FakeServer::reply(client, found.status, found.body.replace('\'', '"'));
    }

    const QByteArray m_group = "/apis/metrics.k8s.io";
    const QByteArray m_nodeMetrics = m_group + "/v7/nodes";
    const QByteArray m_denial = "{'kind':'Status','reason':'Forbidden','code':403}";
    QHash<QByteArray, Answer> m_answers;
    std::optional<FakeServer> m_server; // A new one for each test, so that none hears a late request of another.
    Sandbox m_sandbox;
    std::unique_ptr<Workspace> m_workspace;
    ClusterPtr m_cluster;
};

const Suite<UsageSourceTest> usageSourceSuite;

} // namespace Podhatch

#include "usagesourcetest.moc"
