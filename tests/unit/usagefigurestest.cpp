#include "core/usage/allowance.h"
#include "core/usage/promql.h"
#include "core/usage/usagehistory.h"
#include "core/usage/usageparsers.h"
#include "core/usage/usagepoll.h"
#include "core/usage/usagereport.h"
#include "tests/support/suite.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Reading, adding up and remembering usage figures.
class UsageFiguresTest : public QObject
{
    Q_OBJECT

private slots:
    void addsUpWhatAPodAsksFor_data()
    {
        QTest::addColumn<QByteArray>("spec");
        QTest::addColumn<double>("request");
        QTest::addColumn<double>("limit");
        const auto row = [](const char *name, QByteArray spec, double request, double limit) {
            spec.replace("SMALL", "'resources':{'requests':{'cpu':'1'},'limits':{'cpu':2}}");
            spec.replace("LARGE", "'resources':{'requests':{'cpu':'5000m'},'limits':{'cpu':'6'}}");
            spec.replace("SIDECAR", "'restartPolicy':'Always'");
            QTest::newRow(name) << spec << request << limit;
        };
        row("two", "{'containers':[{SMALL},{LARGE}]}", 6, 8);
        row("one without a limit", "{'containers':[{SMALL},{}]}", 1, 0);
        row("a large init container", "{'initContainers':[{LARGE}],'containers':[{SMALL}]}", 5, 6);
        row("an init container without a limit", "{'initContainers':[{}],'containers':[{SMALL}]}", 1, 2);
        row("a sidecar first", "{'initContainers':[{SIDECAR,SMALL},{LARGE}],'containers':[{SMALL}]}", 6, 8);
        row("a sidecar last", "{'initContainers':[{LARGE},{SIDECAR,SMALL}],'containers':[{SMALL}]}", 5, 6);
        row("a sidecar without a limit", "{'initContainers':[{SIDECAR}],'containers':[{SMALL}]}", 1, 0);
        row("overhead", "{'overhead':{'cpu':'1'},'containers':[{SMALL}]}", 2, 3);
        row("overhead is no limit", "{'overhead':{'cpu':'1'},'containers':[{}]}", 1, 0);
        row("the pod's own", "{LARGE,'containers':[{SMALL},{}]}", 5, 6);
    }

    void addsUpWhatAPodAsksFor()
    {
        QFETCH(QByteArray, spec);
        const Allowance allowance = allowanceOfPod(objectOf(spec));
        QTEST(allowance.request.cpu, "request");
        QTEST(allowance.limit.cpu, "limit");
    }

    void whatWasNotMeasuredIsNotZero()
    {
        const Result<UsageFigures> metrics = parseMetrics(
            jsonOf(
                "{'items':[{'metadata':{'namespace':'n','name':'well'},'containers':[{'name':'a','usage':{'cpu':'1500u'"
                ",'memory':'1Ki'}},"
                "{'name':'b','usage':{'cpu':'0','memory':'1e3'}}]},"
                "{'metadata':{'namespace':'n','name':'half'},'containers':[{'usage':{'cpu':'1','memory':'1'}},{'usage':"
                "{'cpu':'1'}}]},"
                "{'metadata':{'namespace':'n','name':'negative'},'containers':[{'usage':{'cpu':'-1','memory':'1'}}]},"
                "{'metadata':{'namespace':'n','name':'huge'},'containers':[{'usage':{'cpu':'1e300','memory':'1'}}]},"
                "{'metadata':{'namespace':'n','name':'empty'},'containers':[]},7]}"),
            false);
        QVERIFY_OK(metrics);
        QCOMPARE(metrics->pods.size(), 1);
        QCOMPARE(metrics->pod(u"n"_s, u"well"_s)->usage.cpu, 0.0015);
        QCOMPARE(metrics->pod(u"n"_s, u"well"_s)->usage.memory, 2024.0);

        const Result<UsageFigures> summary = parseKubeletSummary(
            jsonOf("{'node':{'nodeName':'a','cpu':{},'memory':{'workingSetBytes':5}},'pods':[{'podRef':{'name':'new'},"
                   "'containers':[{'memory':{'workingSetBytes':5}}],'volume':[{'usedBytes':1,'capacityBytes':2},"
                   "{'pvcRef':{'name':'block'},'capacityBytes':2},{'pvcRef':{'name':'zero'},'usedBytes':0,'"
                   "capacityBytes':0},"
                   "{'pvcRef':{'namespace':'n','name':'data'},'usedBytes':999,'capacityBytes':1000}]}]}"),
            true);
        QVERIFY_OK(summary);
        QVERIFY(!summary->total());
        QCOMPARE(summary->claims.size(), 1);
        QCOMPARE(fullnessText(*summary->claim(u"n"_s, u"data"_s)), u"99% of 1000 used"_s);
    }

    void refusesWhatIsNotFigures()
    {
        for (const QByteArray &text :
             {QByteArray(), "<html>"_ba, "{}"_ba, jsonOf("{'items':[{"), QByteArray(1'000'000, '[')}) {
            QVERIFY(!parseMetrics(text, true));
            QVERIFY(!parseKubeletSummary(text, true));
            QVERIFY(!parsePrometheusAnswer(text));
        }
        const Result<QList<QPointF>> points =
            parsePrometheusAnswer(jsonOf("{'status':'success','data':{'resultType':'matrix','result':[{'values':"
                                         "[[1,'2'],[2,'NaN'],[3,'+Inf'],[4,'-1'],[6,'0.5'],[5,'1'],[1e300,'1']]}]}}"));
        QCOMPARE(*points, (QList<QPointF>{{1, 2}, {6, 0.5}}));
    }

    void writesFiguresForPeople()
    {
        QCOMPARE((QStringList{cpuText(0), cpuText(0.0002), cpuText(0.25), cpuText(0.9999), cpuText(11.604)}),
                 u"0 <1m 250m 1 11.6"_s.split(u' '));
        QCOMPARE((QStringList{memoryText(1536), memoryText(300.4 * 1024 * 1024)}), u"1.5Ki 300Mi"_s.split(u' '));
        QCOMPARE(
            (QStringList{percentText(0), percentText(0.001), percentText(0.999), percentText(1), percentText(2.5)}),
            u"0% <1% 99% 100% 250%"_s.split(u' '));
    }

    void aWorkloadIsTheSumOfItsOwnMeasuredPods()
    {
        const auto pod = [](const QByteArray &name, const QByteArray &limits) {
            return objectOf("{'metadata':{'name':'" + name + "'},'spec':{'containers':[{'resources':{'limits':" + limits
                            + "}}]}}");
        };
        UsageFigures figures;
        for (const QString &name : {u"a"_s, u"b"_s, u"foreign"_s})
            figures.pods.insert({u"n"_s, name}, {{0.25, 1024}, {}});
        const UsageReport report = UsageReport::of(
            {{}, ResourceKind::replicaSets(), u"n"_s, u"w"_s}, {},
            {{}, {pod("a", "{'cpu':1,'memory':'1Mi'}"), pod("b", "{'cpu':1}"), pod("pending", "{'cpu':9}")}, true},
            figures);
        QCOMPARE(report.measures.first().text(), u"500m · 25% of 2 limit"_s);
        QCOMPARE(report.measures.last().text(), u"2Ki · no request or limit"_s);
        QVERIFY_CONTAINS(report.remark, "2 of its 3 pods"_L1);
    }

    void aPodHasNoFiguresFromBeforeOrAfterItsLife()
    {
        UsageFigures figures;
        figures.pods.insert({u"n"_s, u"a"_s}, {{0.25, 1024}, {}, 60});
        const auto isMeasured = [&figures](const QByteArray &json) {
            return UsageReport::of({{}, ResourceKind::pods(), u"n"_s, u"a"_s}, objectOf(json), {}, figures)
                .measures.first()
                .used.has_value();
        };
        QVERIFY(isMeasured("{'metadata':{'creationTimestamp':'1970-01-01T00:00:30Z'}}"));
        QVERIFY(!isMeasured("{'metadata':{'creationTimestamp':'1970-01-01T00:02:00Z'}}"));
        QVERIFY(!isMeasured("{'status':{'phase':'Succeeded'}}"));
    }

    void historyIsBounded()
    {
        UsageHistory history;
        const auto podsIn = [](const QString &namespaceName, int count) {
            UsageFigures figures;
            for (int index = 0; index < count; ++index)
                figures.pods.insert({namespaceName, QString::number(index)}, {{1, 1}, {}});
            return figures;
        };
        const QString key = UsageHistory::podKey({u"n"_s, u"0"_s});
        const UsageFigures crowd = podsIn(u"n"_s, 2000);
        history.record(UsageQuery::pod(u"n"_s, u"0"_s), podsIn(u"n"_s, 1), 0);
        for (qint64 time = 5; time <= 7200; time += 5)
            history.record(key, {time, {}});
        history.record(UsageQuery::pods(), crowd, 7215);
        QCOMPARE(history.size(), 2); // The total, and the pod that had a history.
        QCOMPARE(history.samplesOf(key, 7215).size(), 241);
        QCOMPARE(history.samplesOf(key, 7215).last().usage.cpu, 1.0);

        for (int round = 0; round < 8; ++round)
            history.record(UsageQuery::pods(), podsIn(QString::number(round), 400), 7230);
        QCOMPARE(history.size(), UsageHistory::mostSeries);
        history.record(UsageQuery::pod(u"late"_s, u"0"_s), podsIn(u"late"_s, 1), 7240);
        QCOMPARE(history.size(), UsageHistory::mostSeries);
        QCOMPARE(history.samplesOf(UsageHistory::podKey({u"late"_s, u"0"_s}), 7240).size(), 1);
        history.record(UsageQuery::pods(), {}, 20'000);
        QCOMPARE(history.size(), 0);
    }

    void aLargeAnswerIsAskedForLessOften()
    {
        QCOMPARE(UsagePoll::intervalAfter(UsageQuery::pods(), 100'000), 15);
        QCOMPARE(UsagePoll::intervalAfter(UsageQuery::pods(), 8'000'000), 40);
        QCOMPARE(UsagePoll::intervalAfter(UsageQuery::claims(), 0), 60);
    }

    void readsTheAddressOfPrometheus()
    {
        for (const QString &text : {u"m/p:9090"_s, u"m/https:p:web"_s, u"m/vmselect:8481/select/0/prometheus"_s})
            QCOMPARE(Prometheus::parse(text)->text(), text);
        for (const QString &text : {u""_s, u"p:9090"_s, u"m/p"_s, u"http://p:9090"_s, u"m/p:1/../x"_s, u"m/p:1?a"_s})
            QVERIFY2(!Prometheus::parse(text), qPrintable(text));
    }

    void findsAWorkloadsPodsByTheirNames_data()
    {
        QTest::addColumn<QString>("resource");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("pod");
        QTest::addColumn<bool>("isOwn");
        QTest::newRow("deployment") << "deployments"
                                    << "web"
                                    << "web-7d4b9c6f5d-x2k9p" << true;
        QTest::newRow("a longer name") << "deployments"
                                       << "web"
                                       << "web-api-7d4b9c6f5d-x2k9p" << false;
        QTest::newRow("a daemon set's") << "deployments"
                                        << "web"
                                        << "web-agent-x2k9p" << false;
        QTest::newRow("a dot") << "statefulsets"
                               << "a.b"
                               << "axb-0" << false;
        QTest::newRow("stateful set") << "statefulsets"
                                      << "a.b"
                                      << "a.b-12" << true;
        QTest::newRow("present, with another name") << "daemonsets"
                                                    << "web"
                                                    << "adopted" << true;
        for (const int length : {46, 47, 52, 57, 62}) {
            const QString name(length, u'a');
            QTest::addRow("cut at %d", length)
                << "deployments" << name << QString(QString(name + "-7d4b9c6f5d-"_L1).left(58) + "x2k9p"_L1) << true;
        }
    }

    void findsAWorkloadsPodsByTheirNames()
    {
        QFETCH(QString, resource);
        QFETCH(QString, name);
        QFETCH(QString, pod);
        const QString expression =
            expressionsFor({{}, {u"apps"_s, u"v1"_s, resource}, u"n"_s, name}, {u"adopted"_s}, {}).first();
        const QString pattern = expression.section(u'"', 3, 3).replace("\\\\"_L1, "\\"_L1);
        QTEST(QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(pod).hasMatch(), "isOwn");
    }

private:
    static QByteArray jsonOf(QByteArray text) { return text.replace('\'', '"'); }
    static QJsonObject objectOf(const QByteArray &text) { return QJsonDocument::fromJson(jsonOf(text)).object(); }
};

const Suite<UsageFiguresTest> usageFiguresSuite;

} // namespace Podhatch

#include "usagefigurestest.moc"
