#include "core/problems/survey.h"
#include "tests/support/fakeserver.h"
#include "tests/support/sandbox.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Lists in pages, and their faults. The lab has too few objects for that.
class SurveyWatchTest : public QObject
{
    Q_OBJECT

private slots:
    void everyPageCountsOrTheListIsNamed_data()
    {
        QTest::addColumn<QByteArrayList>("pages");
        QTest::addColumn<int>("pods");
        QTest::newRow("token first") << QByteArrayList{page(0, "1"), page(1, "2"), page(2, "")} << 3;
        const QByteArray last = "{'kind':'List','items':[{'metadata':{'name':'a'}}],'metadata':{'continue':'1'}}";
        QTest::newRow("token last") << QByteArrayList{last, page(1, "")} << 2;
        const QByteArray decoy = "{'kind':'List','other':{'continue':'1'},'items':[{'metadata':{'name':'a'}}]}";
        QTest::newRow("not the token") << QByteArrayList{decoy, page(1, "")} << 1;
        QTest::newRow("the same page for ever") << QByteArrayList{page(0, "1"), page(1, "1")} << -1;
        QTest::newRow("a page is cut short")
            << QByteArrayList{page(0, "1"), page(1, "2").chopped(3), page(2, "")} << -1;
        QTest::newRow("the token has expired") << QByteArrayList{page(0, "1")} << -1;
    }

    void everyPageCountsOrTheListIsNamed()
    {
        QFETCH(QByteArrayList, pages);
        QFETCH(int, pods);
        FakeServer server([&pages](const HttpHead &request, QTcpSocket &client) {
            const QByteArray target = request.firstLine;
            const qsizetype token = target.indexOf("continue=");
            const int number = token < 0 ? 0 : target.mid(token + 9, 1).toInt();
            if (!target.contains("/pods"))
                FakeServer::reply(client, "200 OK", "{\"kind\":\"List\",\"items\":[]}");
            else
                FakeServer::reply(client, number < pages.size() ? "200 OK" : "410 Gone",
                                  pages.value(number).replace('\'', '"'));
        });
        Sandbox sandbox;
        const QByteArray config = "{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: "
                                  "[{name: a, cluster: {server: '"
                                + server.url().toUtf8() + "'}}]}";
        sandbox.set(u"KUBECONFIG"_s, sandbox.write(u"config"_s, config));
        const std::unique_ptr<Workspace> workspace = sandbox.workspace();
        const Result<Survey> survey = await(surveyOnce(clusterOf(*workspace), {}, nullptr));
        QVERIFY_OK(survey);
        QCOMPARE(survey->pods ? int(survey->pods->unfinished()) : -1, pods);
        QCOMPARE(std::ranges::count(survey->unchecked, u"Pods"_s, &Unchecked::what), pods < 0 ? 1 : 0);
    }

private:
    static QByteArray page(int number, const QByteArray &next)
    {
        return "{'kind':'PodList','metadata':{'continue':'" + next + "'},'items':[{'metadata':{'name':'pod-"
             + QByteArray::number(number) + "'}}]}";
    }
};

const Suite<SurveyWatchTest> surveyWatchSuite;

} // namespace Podhatch

#include "surveywatchtest.moc"
