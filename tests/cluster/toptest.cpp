#include "core/usage/fetchusage.h"
#include "core/usage/promql.h"
#include "tests/support/lab.h"
#include "tests/support/measuredapp.h"
#include "tests/support/tenant.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QScopeGuard>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Usage figures from the lab's metrics API, kubelet and Prometheus.
class TopTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_app.emplace();
        Lab::grantTenant(m_app->name);
        m_workspace = m_sandbox.workspace();
        Lab::assignProxy(*m_workspace, u"hidden"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        m_cluster = clusterOf(*m_workspace, u"hidden"_s);
    }

    void cleanupTestCase()
    {
        m_cluster.reset();
        m_workspace.reset();
        m_app.reset();
    }

    void printsWhatKubectlPrints_data()
    {
        QTest::addColumn<QString>("line");
        for (const char *line :
             {"top pods", "top po store", "top pod store --containers", "top pods -A -l app=api",
              "top pods --no-headers", "top pods -A --containers", "top pods store --containers --sort-by memory",
              "top pods --sum", "top pods -A --containers --sum -l app=store", "top nodes", "top no lab --no-headers",
              "top node --show-capacity --sort-by cpu", "--context tenant top pods", "--context proxied top nodes"})
            QTest::newRow(line) << QString::fromLatin1(line);
    }

    void printsWhatKubectlPrints()
    {
        QFETCH(QString, line);
        const auto referee = [&] {
            return QString::fromUtf8(Lab::kubectl(words(line)).out).remove(QRegularExpression(u" +(?=\n)"_s));
        };
        // A new sample may come between the two.
        for (int attempt = 0; attempt < 8; ++attempt) {
            const QString before = referee();
            const Outcome ours = m_plain.cli(words(line));
            if (QString::fromUtf8(ours.out) != before && referee() != before)
                continue;
            QVERIFY2(ours.status == 0 && ours.err.isEmpty() && !before.isEmpty(), qPrintable(ours.err));
            QCOMPARE(QString::fromUtf8(ours.out), before);
            return;
        }
        QFAIL("The figures never stood still.");
    }

    void printsJsonWithTheLargestFirst()
    {
        const QJsonDocument pods = QJsonDocument::fromJson(cli("top pods --sort-by memory -o json").out);
        QCOMPARE(pods[u"source"].toString(), u"metrics.k8s.io"_s);
        QCOMPARE(pods[u"items"].toArray().size(), 4);
        const QJsonValue store = pods[u"items"][0];
        QCOMPARE(store[u"name"].toString(), u"store"_s);
        QCOMPARE(store[u"memoryBytes"].toDouble(), store[u"containers"][0][u"memoryBytes"].toDouble()
                                                       + store[u"containers"][1][u"memoryBytes"].toDouble());
        QCOMPARE(QJsonDocument::fromJson(cli("top pods -l app=none -o json").out)[u"items"], QJsonValue(QJsonArray()));
    }

    void saysWhyThereAreNoFigures_data()
    {
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<QString>("said");
        const auto row = [](const char *line, const char *said) {
            QTest::newRow(line) << QByteArray(line) << QString::fromLatin1(said);
        };
        row("top pod absent", "not found");
        row("top node absent", "not found");
        row("top", "pods or nodes");
        row("top pods --sort-by age", "cpu or memory");
        row("top pods store -l a=b", "does not go with");
        row("top pods -l =(", "400");
        row("--context tenant top nodes", "may not read nodes in metrics.k8s.io");
        row("--context tenant top pods -A", "may not read pods in metrics.k8s.io");
    }

    void saysWhyThereAreNoFigures()
    {
        QFETCH(QByteArray, line);
        QFETCH(QString, said);
        const Outcome outcome = cli(line);
        QVERIFY_CONTAINS(outcome.err, said);
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.out, QByteArray());
    }

    void tellsHowFullAClaimIs()
    {
        const Result<UsageFiguresPtr> figures = await(fetchUsage(m_cluster, UsageQuery::claims({m_app->name}), this));
        QVERIFY_OK(figures);
        QCOMPARE(fullnessText((*figures)->claims.value({m_app->name, u"data"_s})), u"88% of 8Mi used"_s);

        const Result<UsageFiguresPtr> denied =
            await(fetchUsage(clusterOf(*m_workspace, u"tenant"_s), UsageQuery::claims({m_app->name}), this));
        QVERIFY(!denied);
        QCOMPARE(denied.error().kind, Error::Kind::Forbidden);
        QVERIFY_CONTAINS(denied.error().text(), "nodes/proxy"_L1);
    }

    void prometheusHasTheHistoryOfPodsNodesAndWorkloads()
    {
        const ResourceKind deployments{u"apps"_s, u"v1"_s, u"deployments"_s, u"Deployment"_s};
        const ObjectRef store = ObjectRef::pod(m_cluster, m_app->name, u"store"_s);
        const auto latest = [this](const QString &expression) {
            const Result<QList<QPointF>> points = await(askPrometheus(m_cluster, m_prometheus, expression, {}, this));
            if (!points)
                qWarning().noquote() << points.error().text();
            QTest::qWait(100);
            return points && !points->isEmpty() ? points->last().y() : -1;
        };
        // Counting the pod's own cgroup too would double it.
        QTRY_VERIFY_WITH_TIMEOUT(latest(expressionsFor(store, {}, {}).last()) >= 24 << 20, 2 * patience);
        QVERIFY(latest(expressionsFor(store, {}, {}).last()) < 36 << 20);
        QTRY_VERIFY_WITH_TIMEOUT(latest(expressionsFor(store, {}, {}).first()) >= 0, 2 * patience);
        for (const QString &expression : expressionsFor({m_cluster, {{}, u"v1"_s, u"nodes"_s}, {}, u"lab"_s}, {}, {}))
            QVERIFY(latest(expression) > 0);

        // Counted in place of summed, it tells whose pods were matched.
        const auto podsOf = [&](const QString &name) {
            return latest(
                expressionsFor({m_cluster, deployments, m_app->name, name}, {}, {}).last().replace(0, 3, u"count"_s));
        };
        QTRY_COMPARE_WITH_TIMEOUT(podsOf(u"api"_s), 2, 2 * patience);
        QTRY_COMPARE_WITH_TIMEOUT(podsOf(u"api-cache"_s), 1, 2 * patience);
        QCOMPARE(podsOf(u"a.i"_s), -1);
        const ObjectRef odd = ObjectRef::pod(m_cluster, m_app->name, u"a\"b\\c\n"_s);
        const Result<QList<QPointF>> none =
            await(askPrometheus(m_cluster, m_prometheus, expressionsFor(odd, {}, {}).first(), {}, this));
        QVERIFY_OK(none);
        QVERIFY(none->isEmpty());
    }

    void theCheckOfPrometheusSaysWhatIsWrong_data()
    {
        QTest::addColumn<QString>("context");
        QTest::addColumn<QString>("address");
        QTest::addColumn<QString>("said");
        QTest::newRow("well") << "hidden"
                              << "monitoring/prometheus:9090"
                              << "well";
        QTest::newRow("no service") << "hidden"
                                    << "monitoring/absent:9090"
                                    << "There is no service";
        QTest::newRow("no port") << "hidden"
                                 << "monitoring/prometheus:1"
                                 << "503";
        QTest::newRow("no path") << "hidden"
                                 << "monitoring/prometheus:9090/other"
                                 << "not with the API";
        QTest::newRow("no right") << "tenant"
                                  << "monitoring/prometheus:9090"
                                  << "services/proxy";
    }

    void theCheckOfPrometheusSaysWhatIsWrong()
    {
        QFETCH(QString, context);
        QFETCH(QString, address);
        QFETCH(QString, said);
        const Result<Done> checked =
            await(checkPrometheus(clusterOf(*m_workspace, context), *Prometheus::parse(address), this));
        QVERIFY_CONTAINS(checked ? u"well"_s : checked.error().text(), said);
    }

    void aBrokenMetricsServiceCostsNothingElse()
    {
        const auto kubectlHasFigures = [] {
            QTest::qWait(200);
            return Lab::kubectl({u"top"_s, u"node"_s}).status == 0;
        };
        Lab::control("stop metrics");
        const auto restore = qScopeGuard([&] {
            Lab::control("start metrics");
            QVERIFY(QTest::qWaitFor(kubectlHasFigures, 2 * patience));
        });
        QTRY_VERIFY_WITH_TIMEOUT(!kubectlHasFigures(), patience);

        const Outcome pods = cli("--context proxied top pods -l app=store --containers");
        QVERIFY_CONTAINS(pods.err, "metrics.k8s.io fails. The server answered with HTTP 503"_L1);
        QCOMPARE(pods.status, 0);
        QVERIFY_CONTAINS(QString::fromUtf8(pods.out), QRegularExpression(u"store +main +\\d+m +2\\dMi\n$"_s));
        QCOMPARE(pods.out.count('\n'), 3);
        const QJsonDocument nodes = QJsonDocument::fromJson(cli("top nodes -o json").out);
        QCOMPARE(nodes[u"source"].toString(), u"kubelet"_s);
        QVERIFY(nodes[u"items"][0][u"memoryBytes"].toDouble() > 24 << 20);

        const Outcome tenant = cli("--context tenant top pods");
        QCOMPARE(tenant.status, 1);
        QVERIFY_CONTAINS(tenant.err, QRegularExpression(u"503.*nodes/proxy"_s));
        for (const char *line : {"get pods", "get deploy,pvc", "get all", "get no"}) {
            const Outcome listed = cli(line);
            QVERIFY2(listed.status == 0 && listed.err.isEmpty() && !listed.out.isEmpty(), qPrintable(listed.err));
        }
    }

private:
    QStringList words(const QString &line) const { return QStringList{u"-n"_s, m_app->name} + line.split(u' '); }
    Outcome cli(const QByteArray &line) const { return m_plain.cli(words(QString::fromLatin1(line))); }

    const Prometheus m_prometheus{u"monitoring"_s, u"prometheus:9090"_s, {}};
    Sandbox m_sandbox;
    Sandbox m_plain; // Without a proxy profile.
    std::optional<Lab::MeasuredApp> m_app;
    std::unique_ptr<Workspace> m_workspace;
    ClusterPtr m_cluster;
};

const Suite<TopTest> topSuite;

} // namespace Podhatch

#include "toptest.moc"
