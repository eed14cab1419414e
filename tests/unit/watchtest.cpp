#include "core/config/yamlnode.h"
#include "core/config/yamlwriter.h"
#include "tests/support/fakeserver.h"
#include "tests/support/lab.h"

#include <QAbstractItemModelTester>
#include <QJsonDocument>
#include <QSignalSpy>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QByteArray tableOf(const QByteArray &name, const QByteArray &metadata = "'resourceVersion':'1'")
{
    const QByteArray table =
        "{'kind':'Table','metadata':{META},'columnDefinitions':[{'name':'Name'},{'name':'IP','priority':1}],"
        "'rows':[{'cells':['NAME',7],'object':{'metadata':{'name':'NAME','uid':'NAME'}}}]}";
    return QByteArray(table).replace("META", metadata).replace("NAME", name).replace("'", "\"");
}

TableRow rowNamed(const char *uid, const char *status = "Running", bool deleted = false)
{
    return {QString::fromUtf8(uid),
            QString::fromUtf8(uid),
            {},
            0,
            {QString::fromUtf8(uid), QString::fromUtf8(status)},
            deleted};
}

} // namespace

class WatchTest : public QObject
{
    Q_OBJECT

private slots:
    void writesAgesAsKubectlDoes()
    {
        QStringList ages;
        for (const qint64 seconds : {-1, 90, 303, 300, 5700, 14820, 108000, 273600, 34560000, 96336000, 283824000})
            ages.append(formatAge(seconds));
        QCOMPARE(ages.join(u' '), u"0s 90s 5m3s 5m 95m 4h7m 30h 3d4h 400d 3y20d 9y"_s);
    }

    void cellsArePrintable()
    {
        QCOMPARE(Table::fromPage(tableOf(R"(a\u001b[2J\n\u202e)"))->rows.first().cells,
                 (QStringList{uR"(a\x1b[2J\n\u202e)"_s, u"7"_s}));
        QVERIFY(!Table::fromPage("<html>Log in</html>"));
    }

    void yamlKeepsStringsAsStrings()
    {
        const QJsonObject object =
            QJsonDocument::fromJson(
                R"({"a":["no","007","1e3","",1,true,null,"x: y","12:30"],"b":{},"on":"two\nlines"})")
                .object();
        QCOMPARE(YamlNode::parse(toYaml(object))->toJson(), QJsonValue(object));
    }

    void modelChangesRowsInPlace()
    {
        ResourceModel model;
        const QAbstractItemModelTester tester(&model);
        model.apply({{u"Name"_s}, {u"Status"_s}}, {rowNamed("a"), rowNamed("b"), rowNamed("c"), rowNamed("d")});
        const QPersistentModelIndex selected = model.index(2, 1);
        const QSignalSpy changes(&model, &QAbstractItemModel::dataChanged);
        const QSignalSpy resets(&model, &QAbstractItemModel::modelReset);

        model.apply({}, {rowNamed("a", "Running", true), rowNamed("b"), rowNamed("brief"),
                         rowNamed("brief", "Gone", true), rowNamed("c", "Error")});
        QCOMPARE(model.rowCount(), 3);
        QCOMPARE(selected.data().toString(), u"Error"_s);

        model.beginList();
        model.apply({{u"Name"_s}, {u"Status"_s}}, {rowNamed("c", "Error"), rowNamed("e")});
        model.endList();
        QCOMPARE(model.rowCount(), 2);
        QCOMPARE(model.row(selected.row()).name, u"c"_s);
        QCOMPARE(changes.size(), 2);
        QCOMPARE(resets.size(), 0);
    }

    void listsAgainWhenTheServerSaysSo_data()
    {
        QTest::addColumn<QByteArray>("faultAt");
        QTest::addColumn<QByteArray>("status");
        QTest::addColumn<QByteArray>("body");
        const QByteArray gone = R"({"kind":"Status","code":410,"message":"too old"})";
        QTest::newRow("410 event") << QByteArray("watch=") << QByteArray("200 OK")
                                   << R"({"type":"ERROR","object":)" + gone + "}\n";
        QTest::newRow("410 status") << QByteArray("watch=") << QByteArray("410 Gone") << gone;
        QTest::newRow("410 for the next page") << QByteArray("continue=") << QByteArray("410 Gone") << gone;
        QTest::newRow("garbage") << QByteArray("watch=") << QByteArray("200 OK") << QByteArray("<html>\n");
        QTest::newRow("429") << QByteArray("limit=") << QByteArray("429 Slow\r\nRetry-After: 0") << QByteArray();
    }

    void listsAgainWhenTheServerSaysSo()
    {
        QFETCH(QByteArray, faultAt);
        QFETCH(QByteArray, status);
        QFETCH(QByteArray, body);
        bool hasFailed = false;
        const FakeServer server([&](const HttpHead &request, QTcpSocket &client) {
            if (request.firstLine.contains(faultAt) && !std::exchange(hasFailed, true))
                FakeServer::reply(client, status, body);
            else if (request.firstLine.contains("watch="))
                client.write("HTTP/1.1 200 OK\r\n\r\n{\"type\":\"ADDED\",\"object\":" + tableOf("watched") + "}\n");
            else if (request.firstLine.contains("continue="))
                FakeServer::reply(client, "200 OK", tableOf("second-page"));
            else
                FakeServer::reply(client, "200 OK", tableOf(hasFailed ? "new" : "old", "'continue':'more'"));
        });
        Sandbox sandbox;
        const auto workspace = workspaceFor(sandbox, server);
        ResourceModel model;
        model.watch(clusterOf(*workspace), ResourceQuery::pods(u"default"_s));

        QTRY_VERIFY_WITH_TIMEOUT(Lab::hasRow(model, u"watched"_s), patience);
        QVERIFY(Lab::hasRow(model, u"new"_s) && Lab::hasRow(model, u"second-page"_s));
        QCOMPARE(model.rowCount(), 3);
        QCOMPARE(model.columnCount(), 1);
        QCOMPARE(model.state().phase, WatchState::Phase::Live);
        // This server is http://, so the token stays at home.
        QVERIFY(server.requests.first().values("authorization").isEmpty());
    }

    void everyWaitHasADeadline_data()
    {
        QTest::addColumn<QString>("scheme");
        QTest::addColumn<QString>("message");
        QTest::newRow("no handshake") << "https"
                                      << "(direct) opened, but the server did not answer within 1 s";
        QTest::newRow("no answer") << "http"
                                   << "(direct) for 2 s";
    }

    void everyWaitHasADeadline()
    {
        QFETCH(QString, scheme);
        QFETCH(QString, message);
        const FakeServer server([](const HttpHead &, QTcpSocket &) {});
        Sandbox sandbox;
        sandbox.set(u"PODHATCH_TIMEOUT"_s, u"1"_s);
        const auto workspace = workspaceFor(sandbox, server, scheme);
        QVERIFY_CONTAINS(Lab::listPods(clusterOf(*workspace)).error().message, message);
        QVERIFY_CONTAINS(Lab::exec(clusterOf(*workspace), u"pod"_s, {"true"}).error().message,
                         "did not answer within 1 s"_L1);
    }

private:
    static std::unique_ptr<Workspace> workspaceFor(const Sandbox &sandbox, const FakeServer &server,
                                                   const QString &scheme = u"http"_s)
    {
        const QString config =
            u"{current-context: a, contexts: [{name: a, context: {cluster: c, user: u}}], users: [{name: u, user: {token: t}}], clusters: [{name: c, cluster: {server: '%1'}}]}"_s;
        return sandbox.workspace(
            {{}, sandbox.write(u"config"_s, config.arg(server.url().replace("http"_L1, scheme)).toUtf8())});
    }
};

const Suite<WatchTest> watchSuite;

} // namespace Podhatch

#include "watchtest.moc"
