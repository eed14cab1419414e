#include "tests/gui/tablereading.h"
#include "tests/support/fakeserver.h"
#include "tests/support/ownnamespace.h"
#include "tests/support/tenant.h"
#include "ui/features/browser/contextview.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QTabWidget>

using namespace Qt::StringLiterals;

namespace Podhatch {

// One table of several clusters, and the comparison of two objects.
class TogetherTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_space.emplace();
        m_other.emplace();
        Lab::grantTenant(m_space->name);
        const QString map =
            u"{apiVersion: v1, kind: ConfigMap, metadata: {name: prices}, data: {tea: '%1', milk: '1'}}"_s;
        const QString secret =
            u"{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: shop, word: %1}}"_s;
        m_space->create(
            {map.arg(2), secret.arg(u"hunter2"_s),
             u"{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: "
             u"{app: web}}, template: {metadata: {labels: {app: web}}, spec: {nodeSelector: {is: where}, "
             u"terminationGracePeriodSeconds: 0, containers: [{name: main, image: none}]}}}}"_s});
        m_other->create({map.arg(3), secret.arg(u"hunter3"_s)});
    }

    void cleanupTestCase()
    {
        m_space.reset();
        m_other.reset();
    }

    void eachRowActsInItsOwnCluster()
    {
        const Sandbox sandbox;
        User user(sandbox);
        user.rowIn("resourceTable", u"busybox"_s);
        Lab::assignProxy(*user.workspace, u"hidden"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        TableReading::showTogether(user, {u"hidden"_s});
        user.fill("resourceFilter", u"busybox"_s);
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::clustersOf(user), u"direct|hidden"_s, patience);
        QCOMPARE(user.see("togetherChip")->accessibleDescription(), u"2 clusters"_s);

        const auto *tabs = user.window.findChild<QTabWidget *>(u"toolTabs"_s);
        User::click(TableReading::rowAt(user, 1));
        User::press(u"ctrl+e"_s);
        QTRY_COMPARE_WITH_TIMEOUT(titlesOf(*tabs), u"busybox · hidden"_s, patience);
        User::click(TableReading::rowAt(user, 0));
        User::press(u"shift+Down ctrl+alt+c"_s);
        QTRY_VERIFY_WITH_TIMEOUT(QApplication::clipboard()->text().contains("--context=hidden"_L1), patience);
        QVERIFY_CONTAINS(QApplication::clipboard()->text(),
                         "--context=direct --namespace=default get pods/busybox\n"_L1);

        // The mark of one context holds for its row alone.
        ContextMarks{.isReadOnly = true}.store(user.workspace->settings(), idOf(*user.workspace, u"hidden"_s));
        User::press(u"ctrl+shift+t"_s);
        QTRY_COMPARE_WITH_TIMEOUT(tabs->count(), 3, patience);
        QVERIFY(tabs->widget(1)->windowTitle().endsWith("direct"_L1));
        QVERIFY(tabs->widget(2)->windowTitle().endsWith("hidden"_L1));
        QTRY_SHOWS(user, "shellNotice", "read-only"_L1);

        user.fill("resourceFilter", u"busybox cluster:hid"_s);
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::clustersOf(user), u"hidden"_s, patience);
        user.fill("resourceFilter", u"busybox"_s);
        user.click("aloneButton");
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable"), QStringList{u"busybox"_s}, patience);
        QVERIFY(!user.sees("clusterStrip"));
        QCOMPARE(TableReading::tableOf(user).rows().columnNamed(ResourceModel::clusterColumnId), -1);
    }

    void aChangeNeverPassesTheMarkOfAnotherRow()
    {
        const Sandbox sandbox;
        User user(sandbox, {{}, m_space->name});
        showKind(user, u"secrets"_s, u"login"_s);
        ContextMarks{.isReadOnly = true}.store(user.workspace->settings(), idOf(*user.workspace, u"tenant"_s));
        TableReading::showTogether(user, {u"tenant"_s});
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::clustersOf(user), u"direct|tenant"_s, patience);
        User::click(TableReading::rowAt(user, 0));
        User::press(u"shift+Down Delete"_s);
        QTRY_SHOWS(user, "confirmNotice", "read-only"_L1);
        QVERIFY(!user.sees("confirmButton") || !user.see("confirmButton")->isEnabled());
        QCOMPARE(m_space->kubectl(u"get secrets -o name"_s).trimmed(), u"secret/login"_s);
    }

    void productionAsksEvenForALaterRow()
    {
        m_space->create({u"{apiVersion: v1, kind: ConfigMap, metadata: {name: doomed}}"_s});
        const Sandbox sandbox;
        User user(sandbox, {{}, m_space->name});
        showKind(user, u"configmaps"_s, u"doomed"_s);
        ContextMarks{.isProduction = true}.store(user.workspace->settings(), idOf(*user.workspace, u"tenant"_s));
        TableReading::showTogether(user, {u"tenant"_s});
        user.fill("resourceFilter", u"doomed"_s);
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::clustersOf(user), u"direct|tenant"_s, patience);
        User::click(TableReading::rowAt(user, 0));
        User::press(u"shift+Down Delete"_s);
        user.see("confirmDialog")->activateWindow();
        QVERIFY(!user.see("confirmButton")->isEnabled());
        user.fill("contextNameField", u"tenant"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.see("confirmButton")->isEnabled(), patience);
        user.click("confirmButton");
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::clustersOf(user), QString(), patience);
        QVERIFY(!m_space->kubectl(u"get configmaps -o name"_s).contains("doomed"_L1));
    }

    void podsAndOwnersStayInTheirCluster()
    {
        const Sandbox sandbox;
        User user(sandbox, {{}, m_space->name});
        showKind(user, u"deployments"_s, u"web"_s);
        TableReading::showTogether(user, {u"tenant"_s});
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::clustersOf(user), u"direct|tenant"_s, patience);
        User::click(TableReading::rowAt(user, 1));
        User::press(u"ctrl+p"_s);
        QTRY_SHOWS(user, "placeTitle", "Pods of"_L1);
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::clustersOf(user), u"tenant"_s, patience);
        User::click(TableReading::rowAt(user, 0));
        User::press(u"ctrl+o"_s);
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::clustersOf(user), u"direct|tenant"_s, patience);
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::tableOf(user).selectedRows(), QList<int>{1}, patience);
    }

    void aClusterThatLeavesTakesItsPodsAndItsDotAlong()
    {
        const Sandbox sandbox;
        User user(sandbox, {{}, m_space->name});
        showKind(user, u"deployments"_s, u"web"_s);
        const auto stateInSidebar = [rail = user.see<QAbstractItemView>("contextChooser")->model()] {
            const QModelIndex row = rail->match(rail->index(0, 0), Qt::DisplayRole, u"tenant"_s).value(0);
            return row.data(Qt::AccessibleDescriptionRole).toString();
        };
        TableReading::showTogether(user, {u"tenant"_s});
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::clustersOf(user), u"direct|tenant"_s, patience);
        QTRY_COMPARE_WITH_TIMEOUT(stateInSidebar(), u"live"_s, patience);
        User::click(TableReading::rowAt(user, 1));
        User::press(u"ctrl+p"_s);
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::clustersOf(user), u"tenant"_s, patience);

        user.click("aloneButton");
        QTRY_COMPARE_WITH_TIMEOUT(user.textOf("placeTitle"), u"Pods"_s, patience);
        QCOMPARE(TableReading::tableOf(user).rows().parts().first().cluster->id().name, u"direct"_s);
        QTRY_COMPARE_WITH_TIMEOUT(stateInSidebar(), u"not connected"_s, patience);
        user.window.findChild<ContextView *>()->setFocus();
        User::press(u"alt+Left"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.textOf("placeTitle"), u"Deployments"_s, patience);
    }

    void aClusterInTroubleIsMarkedAndCanBeMended()
    {
        const Sandbox sandbox;
        User user(sandbox);
        user.rowIn("resourceTable", u"busybox"_s);
        Lab::assignProxy(*user.workspace, u"hidden"_s, u"http://127.0.0.1:3128"_s);
        TableReading::showTogether(user, {u"hidden"_s, u"tenant"_s});
        QTRY_VERIFY_WITH_TIMEOUT(stateOf(user, u"hidden · needs a password"_s), patience);
        QTRY_VERIFY_WITH_TIMEOUT(stateOf(user, u"tenant · not allowed"_s), patience);
        user.fill("resourceFilter", u"busybox"_s);
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::clustersOf(user), u"direct"_s, patience);
        clickState(user, u"tenant"_s);
        QTRY_SHOWS(user, "resourceBanner", "Rows of \"tenant\" are missing"_L1);
        clickState(user, u"hidden"_s);
        QTRY_SHOWS(user, "resourceBanner", "Rows of \"hidden\" are missing"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(user.sees("loginOpenButton") || user.sees("loginUser"), patience);
        if (user.sees("loginOpenButton"))
            user.click("loginOpenButton");
        user.fill("loginUser", u"demo"_s);
        user.fill("loginPassword", u"demo\n"_s);
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::clustersOf(user), u"direct|hidden"_s, patience);
    }

    void anotherVersionIsFoundAndRestoringConnectsNothing()
    {
        bool isHolding = true;
        QList<QPointer<QTcpSocket>> held;
        const QByteArray table =
            "{'kind':'Table','metadata':{'resourceVersion':'1'},'columnDefinitions':[{'name':'Name'},"
            "{'name':'Flavour'}],'rows':[{'cells':['ancient','mild'],'object':{'metadata':{'name':"
            "'ancient','uid':'1'}}}]}";
        const QMap<QByteArray, QByteArray> answers{
            {"/api", "{'kind':'APIVersions'}"},
            {"/apis", "{'kind':'APIGroupList','groups':[{'name':'apps','versions':[{'version':'v1beta2'}]}]}"},
            {"/apis/apps/v1beta2", "{'resources':[{'name':'deployments','kind':'Deployment','namespaced':true}]}"},
            {"/apis/apps/v1beta2/namespaces/" + m_space->name.toLatin1() + "/deployments", table}};
        FakeServer old([&](const HttpHead &request, QTcpSocket &client) {
            const QByteArray answer = answers.value(request.firstLine.split(' ').at(1).split('?').at(0));
            if (answer == table && std::exchange(isHolding, false))
                held.append(&client);
            else if (!request.firstLine.contains("watch=true"))
                FakeServer::reply(client, answer.isEmpty() ? "404 Not Found" : "200 OK",
                                  QByteArray(answer).replace('\'', '"'));
        });
        Sandbox sandbox;
        const QString config =
            u"contexts: [{name: old, context: {cluster: old}}]\nclusters: [{name: old, cluster: {server: '%1'}}]"_s;
        sandbox.set(u"KUBECONFIG"_s, sandbox.environment.value(u"KUBECONFIG"_s) + u':'
                                         + sandbox.write(u"old"_s, config.arg(old.url()).toUtf8()));
        {
            User user(sandbox, {{}, m_space->name});
            showKind(user, u"deployments"_s, u"web"_s);
            TableReading::showTogether(user, {u"old"_s});
            QTRY_VERIFY_WITH_TIMEOUT(!held.isEmpty(), patience);
            User::click(user.rowIn("resourceTable", u"web"_s));
            QTRY_COMPARE_WITH_TIMEOUT(TableReading::tableOf(user).selectedRows(), QList<int>{0}, patience);
            FakeServer::reply(*held.first(), "200 OK", QByteArray(table).replace('\'', '"'));
            QTRY_COMPARE_WITH_TIMEOUT(TableReading::cellsOf(user, u"Flavour"), u"mild|"_s, patience);
            QCOMPARE(TableReading::tableOf(user).selectedRows(), QList<int>{1}); // Through the new column.
            const auto *browser = user.window.findChild<ResourceBrowser *>();
            QCOMPARE(browser->objectAt(0).kind.version, u"v1beta2"_s);
            QCOMPARE(browser->objectAt(1).kind.version, u"v1"_s);
            showKind(user, u"secrets"_s, u"login"_s);
            QTRY_VERIFY_WITH_TIMEOUT(stateOf(user, u"old · lacks secrets"_s), patience);
            QTRY_SHOWS(user, "resourceBanner", "\"old\" does not serve secrets"_L1);
        }
        old.requests.clear();
        User user(sandbox);
        user.rowIn("resourceTable", u"login"_s);
        QTRY_VERIFY_WITH_TIMEOUT(stateOf(user, u"old · not connected"_s), patience);
        QVERIFY(old.requests.isEmpty());
        user.click("connectTogetherButton");
        QTRY_VERIFY_WITH_TIMEOUT(stateOf(user, u"old · lacks secrets"_s), patience);
    }

    void twoRowsAreCompared()
    {
        const Sandbox sandbox;
        User user(sandbox, {{}, m_space->name});
        showKind(user, u"secrets"_s, u"login"_s);
        user.window.findChild<ContextView *>()->showNamespaces({m_space->name, m_other->name});
        QTRY_COMPARE_WITH_TIMEOUT(TableReading::cellsOf(user, u"Name"), u"login|login"_s, patience);
        User::click(TableReading::rowAt(user, 0));
        User::press(u"shift+Down alt+d"_s);
        QTRY_SHOWS(user, "compareDiff", "word: different"_L1);
        QTRY_SHOWS(user, "compareDiff", "user: the same"_L1);
        QVERIFY(!user.textOf("compareDiff").contains(QRegularExpression(u"hunter|aHVud|uid|resourceVersion"_s)));
        user.click("compareRevealButton");
        QTRY_SHOWS(user, "compareDiff", "hunter2"_L1);
        QTRY_SHOWS(user, "compareDiff", "hunter3"_L1);
    }

    void oneRowIsComparedThroughSquid()
    {
        const Sandbox sandbox;
        User user(sandbox, {{}, m_space->name});
        showKind(user, u"configmaps"_s, u"prices"_s);
        Lab::assignProxy(*user.workspace, u"hidden"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        compareWith(user, u"hidden"_s, m_other->name, u"prices"_s);
        QTRY_SHOWS(user, "compareDiff", "+   tea: \"3\""_L1);
        QCOMPARE(user.textOf("compareRight"), u"+ hidden · "_s + m_other->name);
        user.click("swapButton");
        QTRY_SHOWS(user, "compareDiff", "-   tea: \"3\""_L1);
        m_other->kubectl(u"patch configmap prices -p {\"data\":{\"tea\":\"2\"}}"_s);
        user.click("compareReloadButton");
        QTRY_SHOWS(user, "comparePage", "They are the same"_L1);

        compareWith(user, u"tenant"_s, m_space->name, u"none"_s);
        QTRY_SHOWS(user, "compareNotice", "\"tenant\" has no configmap/none"_L1);
        QTRY_SHOWS(user, "compareDiff", "-   milk"_L1);
        compareWith(user, u"tenant"_s, m_other->name, u"prices"_s);
        QTRY_SHOWS(user, "compareNotice", "You are not allowed"_L1);
        QCOMPARE(user.textOf("compareDiff"), QString());
    }

private:
    static void showKind(User &user, const QString &kind, const QString &row)
    {
        user.see("tableBar");
        auto *view = user.window.findChild<ContextView *>();
        QTRY_VERIFY_WITH_TIMEOUT(view->kinds().named(kind), patience);
        view->showKind(*view->kinds().named(kind));
        user.rowIn("resourceTable", row);
        view->setFocus();
    }

    static void compareWith(User &user, const QString &context, const QString &space, const QString &name)
    {
        User::click(user.rowIn("resourceTable", u"prices"_s));
        User::press(u"alt+d"_s);
        user.see("compareDialog")->activateWindow();
        user.choose("compareContext", context);
        user.fill("compareNamespace", space);
        user.fill("compareName", name + u'\n');
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("compareDialog"), patience);
        user.window.activateWindow();
        QTRY_VERIFY_WITH_TIMEOUT(QApplication::activeWindow() == &user.window, patience);
    }

    static const QAbstractButton *stateOf(const User &user, const QString &start)
    {
        for (const QAbstractButton *button : user.window.findChildren<QAbstractButton *>(u"clusterState"_s)) {
            if (button->isVisible() && button->text().startsWith(start))
                return button;
        }
        return nullptr;
    }

    static void clickState(const User &user, const QString &context)
    {
        const QAbstractButton *button = stateOf(user, context);
        User::click(button->mapToGlobal(button->rect().center()));
    }

    static QString titlesOf(const QTabWidget &tabs)
    {
        QStringList titles;
        for (int tab = 0; tab < tabs.count(); ++tab)
            titles.append(tabs.widget(tab)->windowTitle());
        return titles.join(u'|');
    }

    std::optional<Lab::OwnNamespace> m_space;
    std::optional<Lab::OwnNamespace> m_other;
};

const Suite<TogetherTest> togetherSuite;

} // namespace Podhatch

#include "togethertest.moc"
