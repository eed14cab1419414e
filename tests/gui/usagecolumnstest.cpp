#include "core/kinds/cellmeaning.h"
#include "tests/gui/tablereading.h"
#include "tests/support/fakeserver.h"
#include "tests/support/ownnamespace.h"
#include "tests/support/tenant.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

class UsageColumnsTest : public QObject
{
    Q_OBJECT

private slots:
    void podsHaveFiguresThroughSquidAndForATenant()
    {
        const Lab::OwnNamespace space;
        Lab::grantTenant(space.name);
        const QString pod =
            u"{apiVersion: v1, kind: Pod, metadata: {name: %1}, spec: {nodeName: lab, "
            u"terminationGracePeriodSeconds: 0, containers: [{name: main, image: 'lab.test/%2:latest', "
            u"imagePullPolicy: Never, resources: {requests: {memory: 32Mi}, limits: {memory: 64Mi}}}]}}"_s;
        space.create({pod.arg(u"absent"_s, u"none"_s), pod.arg(u"running"_s, u"busybox"_s)});
        QVERIFY(QTest::qWaitFor(
            [&space] {
                return Lab::kubectl({u"-n"_s, space.name, u"top"_s, u"pod"_s, u"running"_s}).status == 0;
            },
            4 * patience));
        const Sandbox sandbox;
        User user(sandbox, {u"tenant"_s, space.name});
        user.rowIn("resourceTable", u"running"_s);
        Lab::assignProxy(*user.workspace, u"hidden"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        TableReading::showTogether(user, {u"hidden"_s});
        QTRY_COMPARE_WITH_TIMEOUT(
            TableReading::cellsOf(user, memory, Qt::AccessibleDescriptionRole).count("of the limit of 64Mi"_L1), 2,
            patience);
        QVERIFY_CONTAINS(TableReading::cellsOf(user, memory, Qt::ToolTipRole), "of the request of 32Mi"_L1);
        QVERIFY_CONTAINS(TableReading::cellsOf(user, cpu, Qt::ToolTipRole), "No limit"_L1);
        const QStringList cells = TableReading::cellsOf(user, memory).split(u'|');
        QCOMPARE(cells.mid(0, 2), (QStringList{{}, {}}));
        QVERIFY2(sortValue(cells.at(2)) > 1000 && sortValue(cells.at(3)) > 1000, qPrintable(cells.join(u'|')));
    }

    void aNodeIsMeasuredAgainstWhatItCanAllocate()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        user.rowIn("resourceTable", u"busybox"_s);
        user.goTo(u"nodes"_s);
        user.rowIn("resourceTable", u"lab"_s);
        QTRY_VERIFY_WITH_TIMEOUT(TableReading::cellsOf(user, cpu, Qt::ToolTipRole).contains("that it can allocate"_L1),
                                 patience);
    }

    // The lab's figures cannot be chosen, so these come from a fake server.
    void theyAreAskedForOnlyOnShowAndSortAsNumbers()
    {
        FakeServer server(serving(true));
        Sandbox sandbox;
        Lab::useKubeConfig(sandbox, u"server: '%1'"_s.arg(server.url()), {});
        // The order is as a release without these columns stored it.
        sandbox.write(
            u".config/podhatch/settings.json"_s,
            quoted("{'version':1,'tableColumns':{'pods':{'order':['Name','Age','Status'],'shown':{'usage:cpu':"
                   "false,'usage:memory':false}}}}"));
        const User user(sandbox);
        User::click(user.rowIn("resourceTable", u"pod-001"_s));
        QTRY_VERIFY_WITH_TIMEOUT(countOf(server, "/events") > 0, patience); // The details come later than a poll would.
        QCOMPARE(countOf(server, "metrics.k8s.io"), 0);

        ResourceTable &table = TableReading::tableOf(user);
        const int column = table.rows().columnNamed(memory);
        table.columns().setShown(column, true);
        const int width = table.columnWidth(column);
        QCOMPARE(table.header()->visualIndex(column) + 1,
                 table.header()->visualIndex(table.rows().columnNamed(u"Age")));
        QTRY_VERIFY_WITH_TIMEOUT(TableReading::cellsOf(user, memory).startsWith("|900Mi|2Gi|"_L1), patience);
        QCOMPARE(table.columnWidth(column), width);
        QTRY_VERIFY_WITH_TIMEOUT(countOf(server, "pod-002") > 0, patience);
        QCOMPARE(countOf(server, "pod-000") + countOf(server, "pod-199"), 0); // It has no figure; it is out of view.

        User::click(TableReading::headingOf(user, memory));
        QTRY_VERIFY_WITH_TIMEOUT(TableReading::cellsOf(user, u"Name").startsWith("pod-002|pod-001|"_L1), patience);
        QVERIFY(TableReading::cellsOf(user, u"Name").endsWith("|pod-000"_L1));
        QCOMPARE(table.selectedRows(), QList<int>{1});

        table.columns().setShown(column, false);
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::cellsOf(user, memory).remove(u'|'), QString(), patience);
    }

    void aClaimShowsHowFullItIs()
    {
        const auto row = [](const QByteArray &name) -> QByteArray {
            return "{'cells':['" + name + "','n'],'object':{'metadata':{'namespace':'default','name':'" + name + "'}}}";
        };
        const QByteArray head = "{'kind':'Table','columnDefinitions':[{'name':'Name'},{'name':'Node'}],'rows':[";
        FakeServer server(answering(
            {{"/api/v1/namespaces/default/pods", head + row("web") + "]}"},
             {"/api/v1/namespaces/default/persistentvolumeclaims", head + row("data") + ',' + row("spare") + "]}"},
             {"/api/v1/nodes/n/proxy/stats/summary",
              "{'node':{'nodeName':'n'},'pods':[{'podRef':{'namespace':'default','name':'web'},'volume':[{'usedBytes':"
              "940,"
              "'capacityBytes':1000,'pvcRef':{'namespace':'default','name':'data'}}]}]}"}}));
        Sandbox sandbox;
        Lab::useKubeConfig(sandbox, u"server: '%1'"_s.arg(server.url()), {});
        const User user(sandbox);
        user.rowIn("resourceTable", u"web"_s);
        user.window.findChild<ContextView *>()->showKind(
            {{}, u"v1"_s, u"persistentvolumeclaims"_s, u"PersistentVolumeClaim"_s});
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::cellsOf(user, u"usage:used"), u"94%|"_s, patience);
    }

    void withoutFiguresTheyAreNarrowAndSayWhy()
    {
        FakeServer server(serving(false));
        Sandbox sandbox;
        Lab::useKubeConfig(sandbox, u"server: '%1'"_s.arg(server.url()), {});
        const User user(sandbox);
        const ResourceTable &table = TableReading::tableOf(user);
        const int column = table.rows().columnNamed(cpu);
        QTRY_VERIFY_WITH_TIMEOUT(
            table.rows().headerData(column, Qt::Horizontal, Qt::ToolTipRole).toString().contains("metrics"_L1),
            patience);
        QTRY_COMPARE_WITH_TIMEOUT(table.columnWidth(column), table.header()->sectionSizeHint(column), patience);
        QCOMPARE(TableReading::cellsOf(user, cpu).remove(u'|'), QString());
        QVERIFY(!user.sees("resourceBanner"));
    }

private:
    static constexpr QStringView cpu = u"usage:cpu";
    static constexpr QStringView memory = u"usage:memory";

    static QByteArray quoted(QByteArray json) { return json.replace('\'', '"'); }

    static qsizetype countOf(const FakeServer &server, const QByteArray &part)
    {
        return std::ranges::count_if(server.requests,
                                     [&part](const HttpHead &each) { return each.firstLine.contains(part); });
    }

    static FakeServer::Handler serving(bool hasMetrics)
    {
        QByteArrayList rows;
        QByteArrayList figures;
        for (int index = 0; index < 200; ++index) {
            const QByteArray name = "pod-" + QByteArray::number(index).rightJustified(3, '0');
            const QByteArray metadata = "'metadata':{'namespace':'default','name':'" + name + "','uid':'" + name + "'}";
            rows.append("{'cells':['" + name + "','Running','1d','n'],'object':{" + metadata + "}}");
            if (index > 0)
                figures.append("{" + metadata + ",'containers':[{'name':'main','usage':{'cpu':'5m','memory':'"
                               + QByteArrayList{{}, "900Mi", "2Gi"}.value(index, "1Mi") + "'}}]}");
        }
        QMap<QByteArray, QByteArray> answers{
            {"/api/v1/namespaces/default/pods", "{'kind':'Table','metadata':{'resourceVersion':'1'},'columnDefinitions'"
                                                ":[{'name':'Name'},{'name':'Status'},"
                                                "{'name':'Age'},{'name':'Node','priority':1}],'rows':["
                                                    + rows.join(',') + "]}"},
            {"/api/v1/namespaces/default/pods/pod-001",
             "{'kind':'Pod','apiVersion':'v1','metadata':{'namespace':'default','name':'pod-001','uid':'pod-001'}}"}};
        if (hasMetrics) {
            const QByteArray version = "{'groupVersion':'metrics.k8s.io/v1beta1','version':'v1beta1'}";
            answers.insert("/apis/metrics.k8s.io", "{'kind':'APIGroup','name':'metrics.k8s.io','versions':[" + version
                                                       + "],'preferredVersion':" + version + "}");
            answers.insert("/apis/metrics.k8s.io/v1beta1/namespaces/default/pods",
                           "{'kind':'PodMetricsList','items':[" + figures.join(',') + "]}");
        }
        return answering(answers);
    }

    // By path. A watch stays silent.
    static FakeServer::Handler answering(const QMap<QByteArray, QByteArray> &answers)
    {
        return [answers](const HttpHead &request, QTcpSocket &client) {
            const QByteArray answer = answers.value(request.firstLine.split(' ').at(1).split('?').at(0));
            if (!request.firstLine.contains("watch=true"))
                FakeServer::reply(client, answer.isEmpty() ? "404 Not Found" : "200 OK", quoted(answer));
        };
    }
};

const Suite<UsageColumnsTest> usageColumnsSuite;

} // namespace Podhatch

#include "usagecolumnstest.moc"
