#include "core/resources/namesearch.h"
#include "core/resources/resourcemodel.h"
#include "tests/support/fakeserver.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Columns that the user adds to a table, and lists of names.
class ColumnTest : public QObject
{
    Q_OBJECT

    using Source = AddedColumn::Source;

private slots:
    void cellsComeFromLabelsAndPaths_data()
    {
        QTest::addColumn<bool>("isLabel");
        QTest::addColumn<QString>("cell");
        QTest::newRow("app") << true << "web";
        QTest::newRow("ap") << true << "";
        QTest::newRow(".spec.replicas") << false << "3";
        QTest::newRow("{.spec.containers[*].image}") << false << "a, b\\x1b";
        QTest::newRow("..image") << false << "a, b\\x1b";
        QTest::newRow("spec.containers[0]") << false << "{\"image\":\"a\"}";
        QTest::newRow(".spec.containers[7].image") << false << "";
    }

    void cellsComeFromLabelsAndPaths()
    {
        QFETCH(bool, isLabel);
        const AddedColumn column{isLabel ? Source::Label : Source::Path, QString::fromUtf8(QTest::currentDataTag()),
                                 u"Status"_s};
        const QByteArray table =
            tableAround(json("{'metadata':{'name':'x','labels':{'app':'web'}},"
                             "'spec':{'replicas':3,'containers':[{'image':'a'},{'image':'b\\u001b'}]}}"));
        const AddedCells added(ResourceKind::pods(), {column});
        const Result<Table> page = Table::fromPage(table, added);
        QTEST(page->rows.first().cells.value(1), "cell");
        QCOMPARE(Table::fromEvent(json("{'type':'MODIFIED','object':") + table + '}', added)->rows.first().cells,
                 page->rows.first().cells);

        // Its title does not make it the status.
        ResourceModel model;
        model.apply(page->columns, page->rows);
        QCOMPARE(model.columnNamed(column.id()), 1);
        QVERIFY(model.statusCounts().isEmpty());
    }

    void wholeObjectsAreFetchedOnlyForAPathThatNeedsThem()
    {
        const auto fetchesObjects = [](const ResourceKind &kind, Source source, const QString &expression) {
            return ResourceQuery{.kind = kind, .added = {{source, expression}}}.tableRequest({}).target.contains(
                "includeObject");
        };
        QVERIFY(fetchesObjects(ResourceKind::pods(), Source::Path, u".spec.nodeName"_s));
        QVERIFY(!fetchesObjects(ResourceKind::pods(), Source::Path, u".metadata.uid"_s));
        QVERIFY(!fetchesObjects(ResourceKind::pods(), Source::Label, u"app"_s));
        QVERIFY(!fetchesObjects(secrets(), Source::Path, u".data"_s));
    }

    void noPathShowsASecretsValues()
    {
        const QByteArray table = tableAround(json("{'data':{'key':'HIDDEN'},'stringData':{'key':'HIDDEN'},"
                                                  "'metadata':{'name':'x','annotations':{'team':'shop','kapp.k14s.io/"
                                                  "original':'{\\'data\\':{\\'key\\':\\'HIDDEN\\'}}',"
                                                  "'kubectl.kubernetes.io/last-applied-configuration':'HIDDEN'}}}"));
        for (const char *path : {".data.key", "stringData", ".", "..key", ".*", "['data']", ".metadata..*", ".metadata",
                                 ".metadata.annotations.*",
                                 ".metadata.annotations.kubectl\\.kubernetes\\.io/last\\-applied-configuration"}) {
            const AddedCells added(
                secrets(), {{Source::Path, QString::fromUtf8(path)}, {Source::Path, u".metadata.annotations.team"_s}});
            const QStringList cells = Table::fromPage(table, added)->rows.first().cells;
            QVERIFY2(!cells.join(u' ').contains("HIDDEN"_L1), path);
            QCOMPARE(cells.last(), u"shop"_s);
        }
    }

    void headingsAreInSentenceCase()
    {
        ResourceModel model;
        model.apply({{u"Nominated Node"_s}, {u"READY"_s}, {u"Cluster-IP"_s}, {u"StorageClass"_s}, {u"TLS HOST"_s}}, {});
        QStringList titles;
        for (const ResourceModel::Column &column : model.columns())
            titles.append(column.title);
        QCOMPARE(titles.join(u'|'), u"Nominated node|Ready|Cluster-IP|StorageClass|TLS host"_s);
    }

    void aSearchOfNamesIsBoundedAndOutlivesARefusal()
    {
        const FakeServer server([](const HttpHead &request, QTcpSocket &client) {
            const QByteArray item = json("{'metadata':{'name':'x'}}");
            const QByteArray items =
                request.firstLine.contains("/pods") ? QByteArrayList(500, item).join(',') : QByteArray();
            if (request.firstLine.contains("/secrets"))
                FakeServer::reply(client, "403 Forbidden", json("{'kind':'Status','reason':'Forbidden','code':403}"));
            else
                FakeServer::reply(client, "200 OK",
                                  json("{'kind':'PartialObjectMetadataList','metadata':{'continue':'more'},'items':[")
                                      + items + "]}");
        });
        const Sandbox sandbox;
        const QString config =
            u"{current-context: a, contexts: [{name: a, context: {cluster: c}}], clusters: [{name: c, cluster: {server: '%1'}}]}"_s;
        const auto workspace = sandbox.workspace({{}, sandbox.write(u"config"_s, config.arg(server.url()).toUtf8())});
        NameSearch search(clusterOf(*workspace), {{secrets()}, {ResourceKind::pods()}, {ResourceKind::jobs()}},
                          nullptr);
        qsizetype count = 0;
        connect(&search, &NameSearch::found, this,
                [&count](const ResourceKind &, const QList<NameList::Name> &names) { count += names.size(); });
        QTRY_VERIFY_WITH_TIMEOUT(!search.isRunning(), patience);
        QCOMPARE(count, NameSearch::mostInList);
        QCOMPARE(search.forbidden(), QStringList{u"secrets"_s});
        QCOMPARE(search.cutShort().size(), 2);
        QVERIFY(!search.failure());
    }

private:
    static QByteArray json(QByteArray text) { return text.replace('\'', '"'); }
    static ResourceKind secrets() { return {{}, u"v1"_s, u"secrets"_s, u"Secret"_s}; }

    static QByteArray tableAround(const QByteArray &object)
    {
        return json("{'kind':'Table','columnDefinitions':[{'name':'Name'}],'rows':[{'cells':['x'],'object':") + object
             + "}]}";
    }
};

const Suite<ColumnTest> columnSuite;

} // namespace Podhatch

#include "columntest.moc"
