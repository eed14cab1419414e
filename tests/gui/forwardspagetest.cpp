#include "ui/features/forwards/forwardspage.h"
#include "tests/gui/user.h"
#include "tests/support/tenant.h"
#include "ui/features/transfers/transferlist.h"
#include "ui/views/resourcetable.h"

#include <QTcpServer>

using namespace Qt::StringLiterals;

namespace Podhatch {

class ForwardsPageTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_shop.emplace(); }
    void cleanupTestCase() { m_shop.reset(); }

    void aForwardSavedFromAPodStartsWithTheNextWindow()
    {
        const Sandbox sandbox;
        const quint16 port = freePort();
        {
            const User user(sandbox, {u"proxied"_s, m_shop->name});
            askToForwardAPod(user);
            user.fill("localPortField", QString::number(port));
            user.click("forwardSavesBox");
            QTRY_SHOWS(user, "forwardAim", "deployment/storefront"_L1);
            user.fill("forwardGroupField", u"shop"_s);
            user.click("forwardStartsBox");
            user.click("forwardStartButton");
            user.see("browserButton");
            QTRY_VERIFY_WITH_TIMEOUT(!user.sees("saveForwardButton"), patience);
        }
        m_shop->kubectl(u"delete pods -l app=storefront"_s);

        // This context may not even see that namespace.
        const User user(sandbox, {u"viewer"_s, u"default"_s});
        QTRY_VERIFY_WITH_TIMEOUT(Lab::talkTo(port).contains("The shop"), patience);
        QTRY_COMPARE_WITH_TIMEOUT(user.window.findChild<ForwardsPage *>()->badge().count, 1, patience);
        QTRY_COMPARE_WITH_TIMEOUT(user.window.findChild<TransferList *>()->summary().text, u"1 forward"_s, patience);
        user.goTo(u"Port-forwards"_s);
        QTRY_COMPARE_WITH_TIMEOUT(cell(user, u"storefront"_s, u"Status"), u"Running"_s, patience);
        QCOMPARE(cell(user, u"storefront"_s, u"Context"), u"proxied"_s);
        QCOMPARE(cell(user, u"storefront"_s, u"Group"), u"shop"_s);
        User::press(u"ctrl+f Return Return"_s);
        QTRY_COMPARE_WITH_TIMEOUT(cell(user, u"storefront"_s, u"Status"), u"Stopped"_s, patience);
        QTRY_COMPARE_WITH_TIMEOUT(Lab::talkTo(port), QByteArray(), patience);
        User::press(u"Delete"_s);
        user.click("confirmDeleteButton");
        QTRY_SHOWS(user, "forwardsPage", "No port-forwards"_L1);
        QVERIFY(SavedForward::all(user.workspace->settings()).isEmpty());
    }

    void aRunningForwardIsSavedWithoutABreak()
    {
        Lab::grantTenant(m_shop->name);
        const Sandbox sandbox;
        const User user(sandbox, {u"tenant"_s, m_shop->name});
        askToForwardAPod(user);
        user.click("forwardStartButton");
        user.click("saveForwardButton");
        const ForwardList &list = ForwardList::of(*user.window.findChild<Desk *>());
        const QPointer<PortForward> running = list.entries().first().running;
        QTRY_COMPARE_WITH_TIMEOUT(user.textOf("forwardObjectField"), u"storefront"_s, patience);
        user.fill("forwardNameField", {});
        QTRY_SHOWS(user, "forwardComplaint", "needs a name"_L1);
        User::type(u"Shop front\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(list.entries().first().isSaved, patience);
        QVERIFY(running);
        QCOMPARE(list.entries().first().forward.localPort, running->status().localPort);

        user.goTo(u"Port-forwards"_s);
        User::click(user.rowIn("forwardsTable", u"Shop front"_s));
        User::press(u"F2"_s);
        const quint16 port = freePort();
        user.fill("localPortField", QString::number(port) + u'\n');
        QTRY_VERIFY_WITH_TIMEOUT(Lab::talkTo(port).contains("The shop"), patience);
        QVERIFY(!running);
    }

    void aForwardThatCannotBeSavedSaysWhy()
    {
        const Sandbox sandbox;
        sandbox.write(u".config/podhatch/settings.json"_s, {});
        const User user(sandbox);
        QTRY_SHOWS(user, "resourcePage", "connects to none"_L1);
        const ClusterPtr cluster = clusterOf(*user.workspace);
        ForwardList &list = ForwardList::of(*user.window.findChild<Desk *>());
        list.saveAndStart(SavedForward::of({ObjectRef::pod(cluster, u"default"_s, u"web"_s), u"8080"_s}), cluster);
        QTRY_SHOWS(user, "transferStatus", "connects to none"_L1);
        QCOMPARE(list.entries().size(), 1);
        QVERIFY(!list.entries().first().isSaved);

        const auto *activity = user.window.findChild<TransferList *>();
        QTRY_COMPARE_WITH_TIMEOUT(activity->summary().text, u"1 forward"_s, patience);
        user.click("stopForwardButton");
        QTRY_COMPARE_WITH_TIMEOUT(activity->summary().text, QString(), patience);
    }

    void eachTroubleStaysInItsRowAndPasses()
    {
        Sandbox sandbox;
        QTcpServer squatter;
        QVERIFY(squatter.listen(QHostAddress::LocalHost));
        const quint16 takenPort = squatter.serverPort();
        const auto contextsWith = [](const QString &more) {
            return u"{apiVersion: v1, kind: Config, contexts: [%1]}"_s.arg(more).toUtf8();
        };
        const QString spare = u"{name: spare, context: {cluster: direct, user: token}}"_s;
        sandbox.set(u"KUBECONFIG"_s,
                    sandbox.environment.value(u"KUBECONFIG"_s) + u':' + sandbox.write(u"more"_s, contextsWith(spare)));
        const quint16 proxyPort = freePort();
        {
            const auto workspace = sandbox.workspace();
            Lab::assignProxy(*workspace, u"hidden"_s, u"http://127.0.0.1:%1"_s.arg(proxyPort));
            const auto save = [&](const QString &name, const QString &context, const QString &service, quint16 port) {
                SavedForward{name,
                             name,
                             u"all"_s,
                             idOf(*workspace, context),
                             *kindsForPods().named(u"services"_s),
                             m_shop->name,
                             service,
                             u"http"_s,
                             port,
                             true}
                    .store(workspace->settings());
            };
            save(u"well"_s, u"direct"_s, u"storefront"_s, 0);
            save(u"taken"_s, u"direct"_s, u"storefront"_s, takenPort);
            save(u"early"_s, u"direct"_s, u"later"_s, 0);
            save(u"down"_s, u"hidden"_s, u"storefront"_s, 0);
            save(u"gone"_s, u"spare"_s, u"storefront"_s, 0);
            workspace->settings().setEntry(SavedForward::settingsKey.toString(), u"odd"_s, 5);
        }
        sandbox.write(u"more"_s, contextsWith({}));

        const User user(sandbox, {u"direct"_s, m_shop->name});
        user.goTo(u"Port-forwards"_s);
        const auto statuses = [&user] {
            QStringList all;
            for (const char *name : {"well", "taken", "early", "down", "gone", "odd"})
                all.append(cell(user, QLatin1String(name), u"Status"));
            return all.join(u',');
        };
        QTRY_COMPARE_WITH_TIMEOUT(statuses(), u"Running,Port not free,Waiting,Waiting,No context,Unreadable"_s,
                                  patience);
        QTRY_COMPARE_WITH_TIMEOUT(user.window.findChild<ForwardsPage *>()->badge().tone, Tone::Warning, patience);
        QTRY_SHOWS(user, "transferStatus", "Not forwarding: down, early, gone, taken"_L1);
        User::click(user.rowIn("forwardsTable", u"taken"_s));
        QTRY_SHOWS(user, "forwardsBanner", "Cannot listen on 127.0.0.1"_L1);

        squatter.close();
        m_shop->kubectl(u"create service clusterip later --tcp=80"_s);
        m_shop->kubectl(
            u"patch service later --type=merge -p {\"spec\":{\"selector\":{\"app\":\"storefront\"},\"ports\":[{\"name\":\"http\",\"port\":80,\"targetPort\":8080}]}}"_s);
        Lab::assignProxy(*user.workspace, u"hidden"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        sandbox.write(u"more"_s, contextsWith(spare));
        QTRY_COMPARE_WITH_TIMEOUT(statuses(), u"Running,Running,Running,Running,Running,Unreadable"_s, patience);
        QVERIFY(Lab::talkTo(takenPort).contains("The shop"));

        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("troubledForwards"), patience);

        user.click("stopGroupButton");
        QTRY_COMPARE_WITH_TIMEOUT(statuses(), u"Stopped,Stopped,Stopped,Stopped,Stopped,Unreadable"_s, patience);
        user.click("startGroupButton");
        QTRY_COMPARE_WITH_TIMEOUT(statuses(), u"Running,Running,Running,Running,Running,Unreadable"_s, patience);
    }

private:
    static quint16 freePort()
    {
        QTcpServer server;
        server.listen(QHostAddress::LocalHost);
        return server.serverPort();
    }

    static QString cell(const User &user, const QString &name, QStringView column)
    {
        if (!user.rowsOf("forwardsTable").contains(name))
            return {};
        const ResourceModel &rows = User::peek<ResourceTable>("forwardsTable")->rows();
        return rows.index(rows.rowNamed({}, name), rows.columnNamed(column)).data().toString();
    }

    void askToForwardAPod(const User &user) const
    {
        m_shop->kubectl(u"rollout status deployment/storefront"_s);
        User::click(user.rowIn("resourceTable",
                               m_shop->kubectl(u"get pods -l app=storefront -o jsonpath={.items[0].metadata.name}"_s)));
        User::press(u"ctrl+t"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.see("remotePortField")->property("currentText").toString(), u"8080 (http)"_s,
                                  patience);
    }

    std::optional<Lab::Shop> m_shop;
};

const Suite<ForwardsPageTest> forwardsPageSuite;

} // namespace Podhatch

#include "forwardspagetest.moc"
