#include "core/cluster/discovery.h"
#include "core/config/yamlnode.h"
#include "core/config/yamlwriter.h"
#include "core/lease/helperjob.h"
#include "tests/support/fakeserver.h"
#include "tests/support/lab.h"
#include "tests/support/permits.h"

#include <QAbstractItemModelTester>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QSignalSpy>
#include <QTcpServer>
#include <QTcpSocket>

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

QStringList columnOf(const ResourceModel &model, int column)
{
    QStringList cells;
    for (int row = 0; row < model.rowCount(); ++row)
        cells.append(model.index(row, column).data().toString());
    return cells;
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

    void aCutDuringTheHandshakeIsWorthAnotherTry()
    {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        connect(&server, &QTcpServer::newConnection, this, [&server] {
            QTcpSocket *socket = server.nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, socket, &QTcpSocket::close);
        });
        // With several groups, the handshake is ours and not Qt's.
        for (const QString &user : {u"token: t"_s, u"token: t, as: a, as-groups: [b, c]"_s}) {
            Sandbox sandbox;
            Lab::useKubeConfig(sandbox, u"server: 'https://127.0.0.1:%1'"_s.arg(server.serverPort()), user);
            const auto workspace = sandbox.workspace();
            for (const Error &error : {Lab::listPods(clusterOf(*workspace)).error(),
                                       Lab::exec(clusterOf(*workspace), u"pod"_s, {"true"}).error()})
                QVERIFY2(error.isTransient(), qPrintable(error.text()));
        }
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
        QCOMPARE(changes.size(), 1);
        QCOMPARE(resets.size(), 0);
    }

    void sortsByMeaning_data()
    {
        QTest::addColumn<QString>("ascending");
        for (const char *cells : {"0|2 (3s ago)|12 (5m ago)", "0/1|1/3|1/2|1/1|2/2", "59s|5m3s|95m|4h7m|3d|2y",
                                  "900Ki|2Mi|1G|1Gi", "10.0.0.9|10.0.0.10|10.0.1.0", "<none>|0.5|2|10"})
            QTest::newRow(cells) << cells;
    }

    void sortsByMeaning()
    {
        QFETCH(QString, ascending);
        QList<TableRow> rows;
        for (const QString &cell : ascending.split(u'|'))
            rows.prepend(rowNamed(QByteArray::number(100 - rows.size()), qPrintable(cell)));
        ResourceModel model;
        model.apply({{u"Name"_s}, {u"Value"_s}}, rows);
        model.sort(1, Qt::AscendingOrder);
        QCOMPARE(columnOf(model, 1).join(u'|'), ascending);
    }

    void agesInCellsTick()
    {
        TableRow row = rowNamed("a", "3 (50s ago)");
        row.received = QDateTime::currentSecsSinceEpoch() - 3600;
        ResourceModel model;
        model.apply({{u"Name"_s}, {u"Restarts"_s}}, {row});
        QCOMPARE(columnOf(model, 1).first(), u"3 (60m ago)"_s);
    }

    void filters_data()
    {
        QTest::addColumn<QString>("names");
        QTest::newRow("WEB") << "web-0 web-1";
        QTest::newRow("web !1") << "web-0";
        QTest::newRow("app=web") << "web-0";
        QTest::newRow("app!=web") << "error-page web-1";
        QTest::newRow("app=") << "web-0 web-1";
        QTest::newRow("status:error") << "web-1";
        QTest::newRow("is:unhealthy") << "web-1";
    }

    void filters()
    {
        QList<TableRow> rows{rowNamed("web-0"), rowNamed("web-1", "Error"), rowNamed("error-page")};
        rows[0].labels = u"\napp=web\n"_s;
        rows[1].labels = u"\napp=web-canary\n"_s;
        rows[1].health = Health::Bad;
        ResourceModel model;
        model.apply({{u"Name"_s}, {u"Status"_s}}, rows);
        model.setFilter(QString::fromUtf8(QTest::currentDataTag()));
        QTEST(columnOf(model, 0).join(u' '), "names");
    }

    void randomChangesKeepTheOrderAndTheSelection()
    {
        QRandomGenerator random(7);
        ResourceModel model;
        const QAbstractItemModelTester tester(&model);
        model.apply({{u"Name"_s}, {u"Status"_s}}, {rowNamed("kept", "5")});
        model.sort(1, Qt::DescendingOrder);
        model.setFilter(u"!status:7"_s);
        const QPersistentModelIndex selected = model.index(0, 0);
        QMap<QByteArray, int> truth{{"kept", 5}};
        for (int round = 0; round < 200; ++round) {
            QList<TableRow> batch;
            for (int change = random.bounded(20); change > 0; --change) {
                const QByteArray name = "p" + QByteArray::number(random.bounded(60));
                batch.append(
                    rowNamed(name, QByteArray::number(truth[name] = random.bounded(10)), random.bounded(4) == 0));
                if (batch.last().deleted)
                    truth.remove(name);
            }
            model.apply({}, batch);
            QList<std::pair<int, QString>> expected;
            for (const auto &[name, value] : truth.asKeyValueRange()) {
                if (value != 7)
                    expected.emplaceBack(value, QString::fromUtf8(name));
            }
            std::ranges::sort(expected, std::greater());
            QCOMPARE(model.rowCount(), expected.size());
            for (int row = 0; row < expected.size(); ++row)
                QCOMPARE(model.row(row).name, expected[row].second);
            QCOMPARE(selected.data().toString(), u"kept"_s);
        }
    }

    void aLongListIsPagedAndCanBeLeft()
    {
        const FakeServer server([](const HttpHead &request, QTcpSocket &client) {
            const int page = request.firstLine.contains("continue=")
                               ? request.firstLine.split('=').last().split(' ').first().toInt()
                               : 0;
            QByteArrayList rows;
            for (int i = page * 1000; i < (page + 1) * 1000; ++i)
                rows.append(QByteArray("{'cells':['N'],'object':{'metadata':{'name':'N','uid':'N'}}}")
                                .replace("N", QByteArray::number(i)));
            const QByteArray table =
                "{'kind':'Table','columnDefinitions':[{'name':'Name'}],'metadata':{'resourceVersion':'1','continue':'"
                + (page < 34 ? QByteArray::number(page + 1) : "") + "'},'rows':[" + rows.join(',') + "]}";
            if (request.firstLine.contains("watch="))
                client.write("HTTP/1.1 200 OK\r\n\r\n");
            else
                FakeServer::reply(client, "200 OK",
                                  request.firstLine.contains("/small/") ? tableOf("only")
                                                                        : QByteArray(table).replace("'", "\""));
        });
        Sandbox sandbox;
        const auto workspace = workspaceFor(sandbox, server);
        ResourceModel model;
        model.watch(clusterOf(*workspace), ResourceQuery::pods({}));
        QVERIFY(QSignalSpy(&model, &QAbstractItemModel::layoutChanged).wait(patience));
        QCOMPARE(model.rowCount(), 1000);
        model.watch(clusterOf(*workspace), ResourceQuery::pods(u"small"_s));
        QTRY_COMPARE_WITH_TIMEOUT(model.state().phase, WatchState::Phase::Live, patience);
        QCOMPARE(columnOf(model, 0), QStringList{u"only"_s});
        QVERIFY(server.requests.size() < 30);
        model.watch(clusterOf(*workspace), ResourceQuery::pods({}));
        QTRY_COMPARE_WITH_TIMEOUT(model.rowCount(), 35'000, patience);
    }

    void discoversAServerThatDoesNotAggregate()
    {
        const QHash<QByteArray, QByteArray> answers{
            {"/api", "{'kind':'APIVersions','versions':['v1']}"},
            {"/api/v1",
             "{'resources':[{'name':'pods','kind':'Pod','namespaced':true},{'name':'pods/log','kind':'Pod'}]}"},
            {"/apis", "{'kind':'APIGroupList','groups':[{'name':'down.io','versions':[{'version':'v1'}]},{'name':'a.io'"
                      ",'versions':[{'version':'v2'},{'version':'v1'}]}]}"},
            {"/apis/a.io/v2",
             "{'resources':[{'name':'policies','kind':'Policy','shortNames':['pol']},{'name':'policies/scale'}]}"},
            {"/apis/a.io/v1", "{'resources':[{'name':'policies','kind':'Policy'}]}"}};
        const FakeServer server([&answers](const HttpHead &request, QTcpSocket &client) {
            const QByteArray body = answers.value(request.firstLine.split(' ').at(1)).replace("'", "\"");
            FakeServer::reply(client, body.isEmpty() ? "503 Down" : "200 OK", body);
        });
        Sandbox sandbox;
        const auto workspace = workspaceFor(sandbox, server);
        const Result<ResourceKinds> kinds = await(discoverKinds(clusterOf(*workspace), nullptr));
        QVERIFY_OK(kinds);
        QCOMPARE(kinds->size(), 3);
        QCOMPARE(kinds->named(u"pol"_s)->apiVersion(), u"a.io/v2"_s);
        QCOMPARE(kinds->named(u"Policy.v1.a.io"_s)->title(), u"Policies"_s);
        QVERIFY(kinds->named(u"policies.a.io"_s)->isScalable);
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

    void aWatchThatLastedResumesAfterACut()
    {
        QPointer<QTcpSocket> watcher;
        int lists = 0;
        const FakeServer server([&](const HttpHead &request, QTcpSocket &client) {
            if (request.firstLine.contains("watch=")) {
                const bool resumes = request.firstLine.contains("resourceVersion=2");
                watcher = &client;
                client.write("HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n{\"type\":\"ADDED\",\"object\":"
                             + tableOf(resumes ? "resumed" : "watched", "'resourceVersion':'2'") + "}\n");
            } else {
                ++lists;
                FakeServer::reply(client, "200 OK", tableOf("listed"));
            }
        });
        Sandbox sandbox;
        const auto workspace = workspaceFor(sandbox, server);
        ResourceModel model;
        model.watch(clusterOf(*workspace), ResourceQuery::pods(u"default"_s));
        QTRY_VERIFY_WITH_TIMEOUT(Lab::hasRow(model, u"watched"_s), patience);
        QTest::qWait(5100); // From this age on, a watch has lasted.
        watcher->close();
        QTRY_VERIFY_WITH_TIMEOUT(Lab::hasRow(model, u"resumed"_s), patience);
        QCOMPARE(lists, 1);
    }

    void aHelperIsRenewedPastAStallAndAGateways404()
    {
        QPointer<QTcpSocket> stalled;
        int renewals = 0;
        int deletions = 0;
        const QByteArray created = R"({"apiVersion":"batch/v1","kind":"Job","metadata":{"name":"helper","uid":"1"}})";
        const FakeServer server([&](const HttpHead &request, QTcpSocket &client) {
            if (request.firstLine.startsWith("POST"))
                FakeServer::reply(client, "201 Created\r\nConnection: close", created);
            else if (request.firstLine.startsWith("PATCH") && ++renewals == 1)
                stalled = &client;
            else if (request.firstLine.startsWith("DELETE") && ++deletions > 1)
                FakeServer::reply(client, "200 OK\r\nConnection: close", created);
            else
                FakeServer::reply(client, "404 Not Found\r\nConnection: close", "default backend - 404");
        });
        Sandbox sandbox;
        const auto workspace = workspaceFor(sandbox, server);
        const auto create = [permit = permitFor(clusterOf(*workspace))](Worker &worker) -> Result<LeasePtr> {
            const auto job = std::make_shared<HelperJob>(permit, u"default"_s, u"helper"_s);
            if (const Result<Done> made = job->create({}, {}, std::chrono::milliseconds(200), worker); !made)
                return made.error();
            return LeasePtr(job);
        };
        Result<LeasePtr> lease = await(runOnWorker<LeasePtr>(nullptr, create));
        QVERIFY_OK(lease);
        QTRY_VERIFY_WITH_TIMEOUT(renewals > 4, patience);
        QCOMPARE(stalled->state(), QAbstractSocket::ConnectedState);
        lease->reset();
        QTRY_COMPARE_WITH_TIMEOUT(deletions, 2, patience);
    }

    void aCommandThatMayHaveStartedIsNotSentAgain_data()
    {
        QTest::addColumn<QByteArray>("answer");
        QTest::newRow("timeout") << "504 Gateway Timeout"_ba;
        QTest::newRow("spoilt")
            << "101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: x"_ba;
    }

    void aCommandThatMayHaveStartedIsNotSentAgain()
    {
        QFETCH(QByteArray, answer);
        int upgrades = 0;
        const FakeServer server([&](const HttpHead &request, QTcpSocket &client) {
            const bool isUpgrade = !request.values("upgrade").isEmpty();
            upgrades += isUpgrade ? 1 : 0;
            FakeServer::reply(client, isUpgrade ? answer : "400 Bad Request",
                              isUpgrade ? "" : "Upgrade request required");
        });
        Sandbox sandbox;
        const auto workspace = workspaceFor(sandbox, server);
        QVERIFY_CONTAINS(Lab::exec(clusterOf(*workspace), u"pod"_s, {"true"}).error().advice, "outcome is unknown"_L1);
        QCOMPARE(upgrades, 1);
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
