#include "ui/features/logs/logtab.h"
#include "tests/gui/logscene.h"
#include "tests/support/fakeserver.h"
#include "tests/support/suite.h"
#include "tests/support/tenant.h"
#include "ui/features/logs/logstrip.h"

#include <QAccessible>
#include <QClipboard>
#include <QJsonArray>
#include <QTcpServer>
#include <QTcpSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Logs with fields, and logs that span clusters.
class LogTabTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_scene.emplace();
        m_scene->deploy(u"api"_s, {{u"main"_s, LogScene::printing(sample())}});
        m_scene->deploy(
            u"odd"_s,
            {{u"main"_s,
              "head -c 300000 /dev/zero | tr '\\0' '['; echo\n"
              "printf '{\"msg\":\"long one\",\"pad\":\"%s\",\"status\":500}\\n' $(head -c 40000 /dev/zero | tr '\\0' "
              "x)\n"
                  + LogScene::printing(
                      "{'msg':'a\\u001b]0;title\\u0007b\\u202ec\\u2028d\\u0000e','k\\u001b[2J\\n':'v'}\nlast")}});
        // Each waits between its lines, so that they are written among the other's.
        m_scene->deploy(
            u"pair"_s,
            {{u"java"_s,
              "sleep 1; echo ERROR cannot pay; for i in 1 2 3; do sleep 0.3; echo \"  at shop.Cart$i\"; done"},
             {u"chatty"_s, "for i in $(seq 15); do echo INFO tick $i; sleep 0.25; done"}});
    }

    void cleanupTestCase() { m_scene.reset(); }

    void showsFieldsAndTurnsThemIntoColumnsAndFilters()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        LogScene::open(user, {m_scene->deployment(user, u"api"_s)});
        QTRY_SHOWS(user, "logView", "the end"_L1);
        QVERIFY(user.see("logView")->hasFocus());
        const QString shown = user.textOf("logView");
        QVERIFY_CONTAINS(shown, QRegularExpression(uR"(\d\d:\d\d:\d\d\.250  INFO   order placed\n)"_s));
        QVERIFY_CONTAINS(shown, QRegularExpression(u"ERROR  payment failed\n +Error: declined\n +at pay"_s));
        QVERIFY_CONTAINS(shown, "\n{\"level\":\"info\",\"msg\":\"cut o\nwe set a=b here\n"_L1);
        QVERIFY(!shown.contains("/orders"_L1));

        User::click(LogScene::pointOn(user, u"order placed"_s));
        QTRY_SHOWS(user, "logView", "http.path  /orders"_L1);
        User::press(u"Down Down Down Down alt+l"_s);
        QTRY_SHOWS(user, "logView", "ERROR  500     payment failed"_L1);
        QVERIFY_CONTAINS(user.see("logHeader")->accessibleName(), "Level status Message"_L1);
        User::press(u"Down ctrl+c"_s);
        QTRY_COMPARE_WITH_TIMEOUT(QApplication::clipboard()->text(), u"/orders"_s, patience);
        QAccessibleInterface *face = QAccessible::queryAccessibleInterface(user.see("logView"));
        int start = 0;
        int end = 0;
        QCOMPARE(face->textInterface()
                     ->textAtOffset(face->textInterface()->cursorPosition(), QAccessible::LineBoundary, &start, &end)
                     .simplified(),
                 u"http.path /orders"_s);
        User::click(LogScene::pointOn(user, u"status     201"_s, 32));
        QTRY_SHOWS(user, "logFilter", "status=201"_L1);
        QTRY_SHOWS(user, "logSummary", "1 match"_L1);

        user.fill("logFilter", u"level>=warn status=500\n"_s);
        QTRY_SHOWS(user, "logStatus", "1 of 7 lines"_L1);
        QTRY_SHOWS(user, "logView", "payment failed"_L1);
        user.fill("logFilter", u"level>=loud"_s);
        QTRY_SHOWS(user, "logNote", "The levels are"_L1);
        user.fill("logFilter", u"a=b"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.textOf("logView"), u"we set a=b here\n"_s, patience);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("logNote"), patience);

        user.fill("logFilter", {});
        QTRY_SHOWS(user, "logView", "order placed"_L1);
        user.click("logView");
        User::press(u"ctrl+a ctrl+c"_s);
        const QByteArray written = sample().replace('\'', '"') + '\n';
        QTRY_COMPARE_WITH_TIMEOUT(QApplication::clipboard()->text().toUtf8(), written, patience);
        user.see<LogTab>("logTab")->saveAs(sandbox.path(u"saved"_s));
        QTRY_COMPARE_WITH_TIMEOUT(contentOf(sandbox.path(u"saved"_s)), written, patience);
        User::press(u"alt+r"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.textOf("logView").toUtf8(), written, patience);
    }

    void countsMatchesShowsContextAndJumpsToErrors()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        LogScene::open(user, {m_scene->deployment(user, u"api"_s)});
        QTRY_SHOWS(user, "logView", "the end"_L1);
        const auto *view = user.see<LogView>("logView");
        user.click("logView");
        User::press(u"ctrl+f"_s);
        User::type(u"status"_s);
        QTRY_SHOWS(user, "findVerdict", "3 of 3"_L1);
        User::press(u"Return"_s);
        QTRY_SHOWS(user, "findVerdict", "2 of 3"_L1);
        QTRY_SHOWS(user, "logView", "order placed  status=201"_L1);
        User::press(u"Escape"_s);

        user.fill("logFilter", u"status=429"_s);
        QTRY_SHOWS(user, "logStatus", "1 of 7 lines"_L1);
        User::press(u"Return alt+c"_s);
        QTRY_SHOWS(user, "logView", "order placed"_L1);
        QTRY_COMPARE_WITH_TIMEOUT(view->marked(), 2, patience);
        User::press(u"Escape"_s);
        QTRY_SHOWS(user, "logStatus", "1 of 7 lines"_L1);
        QCOMPARE(user.textOf("logFilter"), u"status=429"_s);

        user.fill("logFilter", {});
        QTRY_COMPARE_WITH_TIMEOUT(user.textOf("logSummary"), u"2 errors"_s, patience);
        User::press(u"F8"_s);
        QTRY_COMPARE_WITH_TIMEOUT(view->current(), 5, patience);
        User::press(u"shift+F8"_s);
        QTRY_COMPARE_WITH_TIMEOUT(view->current(), 1, patience);
    }

    void oddLinesHarmNothingAndStayReachable()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        LogScene::open(user, {m_scene->deployment(user, u"odd"_s)});
        QTRY_SHOWS(user, "logView", "last"_L1);
        const QStringList rows = user.textOf("logView").split(u'\n');
        QCOMPARE(rows.size(), 5);
        QVERIFY_CONTAINS(rows[0], "nested more than 100 levels deep"_L1);
        QVERIFY_CONTAINS(rows[1], "long one"_L1);
        QVERIFY_CONTAINS(rows[2], "ab\\u202ec\\u2028d\\x00e"_L1);
        User::click(LogScene::pointOn(user, u"u202e"_s));
        QTRY_SHOWS(user, "logView", " k\\n "_L1);

        User::press(u"Home ctrl+c"_s);
        QTRY_VERIFY_WITH_TIMEOUT(QApplication::clipboard()->text() == QString(300'000, u'[') + u'\n', patience);
        user.fill("logFilter", u"status=500"_s);
        QTRY_SHOWS(user, "logView", "long one  status=500"_L1);
        User::press(u"alt+r"_s);
        QTRY_SHOWS(user, "logView", "xxx\",\"status\":500}"_L1);
    }

    void aTraceStaysWithItsLineAndTheStripLeadsToIt()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        QTRY_VERIFY_WITH_TIMEOUT(
            Lab::kubectl({u"-n"_s, m_scene->space.name, u"logs"_s, u"deploy/pair"_s, u"--all-containers"_s})
                    .out.count('\n')
                == 19,
            patience);
        LogScene::open(user, {m_scene->deployment(user, u"pair"_s)});
        QTRY_SHOWS(user, "logStatus", "19 lines"_L1);
        const QRegularExpression trace(u"java +ERROR cannot pay\n(java +at shop.Cart\\d\n){3}"_s);
        QTRY_SHOWS(user, "logView", trace);

        const auto *strip = user.see<LogStrip>("logStrip");
        const auto *view = user.see<LogView>("logView");
        QTRY_COMPARE_WITH_TIMEOUT(strip->histogram().total.lines, 16, patience);
        const QList<LogHistogram::Bucket> buckets = strip->histogram().buckets;
        const qsizetype index = std::ranges::find(buckets, 1, &LogHistogram::Bucket::errors) - buckets.begin();
        User::click(strip->mapToGlobal(strip->slotOf(index).center().toPoint()));
        const LogBuffer &buffer = user.see<LogTab>("logTab")->document().buffer();
        QTRY_COMPARE_WITH_TIMEOUT(buffer.at(view->current()).text.toByteArray(), "ERROR cannot pay"_ba, patience);
        const qint64 error = view->current();
        user.see("logStrip")->setFocus();
        User::press(u"Right"_s);
        QTRY_VERIFY_WITH_TIMEOUT(view->current() > error + 3, patience);
        QVERIFY_CONTAINS(strip->accessibleDescription(), "1 line"_L1);

        user.fill("logFilter", u"Cart2"_s);
        QTRY_SHOWS(user, "logStatus", "4 of 19"_L1);
        QTRY_SHOWS(user, "logView", trace);
    }

    // One context goes through Squid, one sees a single namespace, and one has a proxy that never answers.
    void spansClustersAndReturnsAtTheNextStart()
    {
        const Sandbox sandbox;
        Lab::grantTenant(m_scene->space.name);
        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress::LocalHost));
        {
            User user(sandbox);
            user.see("resourceTable");
            Lab::assignProxy(*user.workspace, u"hidden"_s, u"http://demo:demo@127.0.0.1:3128"_s);
            Lab::assignProxy(*user.workspace, u"sni"_s, u"http://127.0.0.1:%1"_s.arg(silent.serverPort()));
            LogScene::open(user, {m_scene->deployment(user, u"api"_s, u"sni"_s),
                                  m_scene->deployment(user, u"api"_s, u"hidden"_s)});
            QTRY_SHOWS(user, "logView", "hidden the end"_L1);
            QTRY_COMPARE_WITH_TIMEOUT(chipsOf(user), u"sni · connecting|hidden · live"_s, patience);
            silent.close();
            while (QTcpSocket *connection = silent.nextPendingConnection())
                connection->abort();
            QTRY_COMPARE_WITH_TIMEOUT(chipsOf(user), u"sni · down|hidden · live"_s, patience);
            QVERIFY(!user.sees("logBanner"));
            user.click("logWhyButton");
            QTRY_SHOWS(user, "logBanner", "sni: "_L1);
            user.click("dismissButton", user.see("logBanner"));
            QTRY_SHOWS(user, "logStatus", "live"_L1);

            user.click("logContextsButton");
            user.chooseFromMenu("logContextsMenu", u"tenant"_s);
            QTRY_SHOWS(user, "logStatus", "14 lines"_L1);
            // The two are one cluster, so by time each line is followed by its twin.
            QTRY_SHOWS(user, "logView", QRegularExpression(u"^hidden .*order placed\ntenant .*order placed\n"_s));
            user.fill("logFilter", u"cluster=tenant level=warn"_s);
            QTRY_SHOWS(user, "logView", QRegularExpression(u"^tenant .*slow down\n$"_s));
            QCOMPARE(user.see("logTab")->windowTitle(), u"deployment/api · sni, hidden, tenant"_s);
            user.window.close();
            QTRY_VERIFY_WITH_TIMEOUT(!user.window.isVisible(), patience);
        }
        const User user(sandbox);
        // An earlier release reads "objects" as the first context's.
        QCOMPARE(user.workspace->settings().value(u"tabs")[0][u"state"][u"objects"].toArray().size(), 1);
        user.see("resourceTable");
        // Without a keychain, the proxy's password has not lasted.
        Lab::assignProxy(*user.workspace, u"hidden"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        user.click("connectTabButton");
        QTRY_COMPARE_WITH_TIMEOUT(chipsOf(user), u"sni · down|hidden · live|tenant · live"_s, patience);
        user.click("logContextsButton");
        user.chooseFromMenu("logContextsMenu", u"sni"_s);
        QTRY_COMPARE_WITH_TIMEOUT(chipsOf(user), u"hidden · live|tenant · live"_s, patience);
        QTRY_SHOWS(user, "logStatus", "14 lines"_L1);
        QVERIFY(!user.sees("logBanner"));
    }

    void aPodIsJoinedByItsWorkload()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        user.see("resourceTable");
        const ClusterPtr cluster = clusterOf(*user.workspace, u"direct"_s);
        const QString pod = m_scene->space.kubectl(u"get pods -l app=api -o jsonpath={.items[0].metadata.name}"_s);
        LogScene::open(user, {ObjectRef::pod(cluster, m_scene->space.name, pod)});
        QTRY_SHOWS(user, "logView", "the end"_L1);
        user.click("logView");
        User::press(u"alt+k"_s);
        user.chooseFromMenu("logContextsMenu", u"sni"_s);
        QTRY_SHOWS(user, "logView", "sni    the end"_L1);
        QCOMPARE(user.see("logTab")->windowTitle(), u"deployment/api · direct, sni"_s);
        User::click(LogScene::pointOn(user, u"sni    the end"_s));
        QTRY_COMPARE_WITH_TIMEOUT(user.see<LogTab>("logTab")->subject().cluster->id().name, u"sni"_s, patience);
        user.fill("logFilter", u"cluster=direct"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.see<LogView>("logView")->current(), -1, patience);
        QCOMPARE(user.see<LogTab>("logTab")->subject().cluster->id().name, u"sni"_s);
    }

    void contextsOfOneNameAreToldApart()
    {
        const FakeServer server([](const HttpHead &, QTcpSocket &client) { FakeServer::reply(client, "404 No"); });
        const Sandbox sandbox;
        const QString config =
            u"contexts: [{name: direct, context: {cluster: a}}]\nclusters: [{name: a, cluster: {server: '%1'}}]"_s;
        const User user(sandbox);
        const ObjectRef own = m_scene->deployment(user, u"api"_s);
        KubeConfigStore &store = user.workspace->kubeConfigs();
        store.addFile(sandbox.write(u"twin"_s, config.arg(server.url()).toUtf8()));
        const auto isTwin = [](const Context &context) { return context.id.file.endsWith("/twin"_L1); };
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::any_of(store.config().contexts, isTwin), patience);
        ObjectRef twin = own;
        twin.cluster = user.workspace->cluster(std::ranges::find_if(store.config().contexts, isTwin)->id);
        LogScene::open(user, {own, twin});
        QTRY_SHOWS(user, "logView", QRegularExpression(uR"(direct \(.*\) +the end)"_s));
        QTRY_VERIFY_WITH_TIMEOUT(chipsOf(user).contains(u"/twin) · "_s), patience);
        QVERIFY(user.see("logTab")->windowTitle().endsWith("/twin)"_L1));
    }

private:
    static QByteArray sample()
    {
        return "{'level':'info','ts':1700000000.25,'msg':'order placed','status':201,'http':{'path':'/orders'}}\n"
               "{'level':50,'msg':'payment failed','status':500,'err':{'stack':'Error: declined\\n    at pay'}}\n"
               "level=warn msg='slow down' status=429\n"
               "{'level':'info','msg':'cut o\n"
               "we set a=b here\n"
               "E0102 15:04:05.000000 1 main.go:7] lost\n"
               "the end";
    }

    static QString chipsOf(const User &user)
    {
        QStringList texts;
        for (const QLabel *chip : user.window.findChildren<QLabel *>(u"logCluster"_s))
            texts.append(chip->text());
        return texts.join(u'|');
    }

    std::optional<LogScene> m_scene;
};

const Suite<LogTabTest> logTabSuite;

} // namespace Podhatch

#include "logtabtest.moc"
