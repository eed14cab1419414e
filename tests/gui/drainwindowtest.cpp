#include "tests/gui/user.h"
#include "tests/support/ownnode.h"
#include "tests/support/tenant.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"

#include <QTreeWidget>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Draining a node, and a result for each object of a selection.
class DrainWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void aDrainGoesFromItsPlanToItsEnd()
    {
        const Lab::OwnNamespace space;
        const Lab::OwnNode node(space);
        node.addPod(u"bare"_s, false);
        node.addPod(u"web"_s);
        node.addBudget(u"web"_s);
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        const User user(sandbox, {u"hidden"_s, space.name});
        user.rowIn("resourceTable", u"web"_s);
        ContextMarks{.isProduction = true}.store(user.workspace->settings(), idOf(*user.workspace, u"hidden"_s));
        user.goTo(u"nodes"_s);
        User::click(user.rowIn("resourceTable", node.name));
        user.goTo(u"Drain…"_s);
        QTRY_SHOWS(user, "drainSummary", "Plan: evict 2 pods"_L1);
        const auto cell = [list = user.see<QTreeWidget>("drainList")](int pod, int column) {
            return list->topLevelItem(0)->child(pod)->text(column);
        };
        QCOMPARE(cell(0, 1), u"Needs your consent"_s);
        QVERIFY_CONTAINS(cell(1, 2), "keep-web"_L1);
        QVERIFY(!user.see("drainButton")->isEnabled());
        user.click("unmanagedBox");
        user.click("drainButton");
        user.see("contextNameField")->activateWindow();
        QVERIFY(!node.isCordoned());
        user.fill("contextNameField", u"hidden\n"_s);
        QTRY_SHOWS(user, "drainSummary", "Gone: 1 of 2 pods. Held back: 1."_L1);
        QTRY_VERIFY_WITH_TIMEOUT(cell(1, 2).contains("budget keep-web needs 1"_L1), patience);

        user.see("drainTab")->activateWindow();
        user.click("drainList");
        User::press(u"ctrl+shift+w"_s);
        QTRY_SHOWS(user, "closeQuestion", "the drain of node/"_L1 + node.name);
        User::press(u"Escape"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("closeQuestion"), patience);
        user.click("cancelDrainButton");
        QTRY_SHOWS(user, "drainNotice", "stays cordoned"_L1);
        QVERIFY(node.isCordoned());
        QCOMPARE(node.pods(), QStringList{u"web"_s});

        ContextMarks().store(user.workspace->settings(), idOf(*user.workspace, u"hidden"_s));
        space.kubectl(u"delete pdb keep-web"_s);
        user.click("planAgainButton");
        QTRY_SHOWS(user, "drainSummary", "Plan: evict 1 pod"_L1);
        user.click("drainButton");
        QTRY_SHOWS(user, "drainNotice", "Drained\n"_L1);
        QCOMPARE(node.pods(), QStringList());
        user.click("uncordonButton");
        user.click("confirmButton");
        QVERIFY_CONTAINS(user.see<QLabel>("transferStatus", user.see("changeDone"))->text(), "uncordoned"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("confirmDialog"), patience);
        QVERIFY(!node.isCordoned());
        QTRY_SHOWS(user, "drainNotice", "Uncordoned"_L1);
    }

    void whatFailedStaysInSightAndCanBeTriedAgain()
    {
        const Lab::OwnNamespace space;
        Lab::grantTenant(space.name);
        const Lab::OwnNode node(space);
        node.addPod(u"free"_s);
        node.addPod(u"kept"_s);
        node.addBudget(u"kept"_s);
        const Sandbox sandbox;
        const User user(sandbox, {u"tenant"_s, space.name});
        User::click(user.rowIn("resourceTable", u"kept"_s));
        User::press(u"ctrl+a"_s);
        user.goTo(u"Evict…"_s);
        user.click("confirmButton");
        QTRY_SHOWS(user, "question", "1 of 2 failed"_L1);
        QVERIFY_CONTAINS(user.rowsOf("objectList").first(), "budget keep-kept"_L1);
        QCOMPARE(user.rowsOf("objectList").last(), QString(space.name + "/free: evicted"_L1));

        space.kubectl(u"delete pdb keep-kept"_s);
        user.click("confirmButton");
        QTRY_SHOWS(user, "question", "2 of 2 done"_L1);
        QCOMPARE(user.rowsOf("objectList").filter(u": evicted"_s).size(), 2);
        QVERIFY(!user.sees("confirmButton"));
        QCOMPARE(node.pods(), QStringList());
    }

    void eachClusterOfASelectionIsJudgedByItself()
    {
        const Lab::OwnNamespace space;
        Lab::grantTenant(space.name);
        const Lab::OwnNode node(space);
        const QStringList contexts{u"direct"_s, u"sni"_s, u"tenant"_s};
        for (const QString &name : contexts)
            node.addPod(name);
        const Sandbox sandbox;
        const User user(sandbox, {{}, space.name});
        user.rowIn("resourceTable", u"sni"_s);
        const auto deleteThrough = [&](const QStringList &names) {
            QList<ObjectRef> pods;
            for (const QString &name : names)
                pods.append(ObjectRef::pod(clusterOf(*user.workspace, name), space.name, name));
            user.window.findChild<Desk *>()->run(CommandId::forceDelete, Subject::of(pods));
            user.see("confirmDialog")->activateWindow();
        };
        const auto mark = [&user](const QString &context, const ContextMarks &marks) {
            marks.store(user.workspace->settings(), idOf(*user.workspace, context));
        };

        deleteThrough({u"direct"_s, u"viewer"_s});
        QTRY_SHOWS(user, "confirmNotice", "Refused: 1 of 2"_L1);
        user.see("confirmDialog")->close();

        mark(u"sni"_s, {.isProduction = true});
        mark(u"tenant"_s, {.isProduction = true});
        deleteThrough(contexts);
        QTRY_SHOWS(user, "question", "3 pods in 3 contexts"_L1);
        QCOMPARE(user.rowsOf("objectList").last(), QString(space.name + u"/tenant · tenant"_s));
        user.fill("contextNameField", u"sni\t"_s);
        const QWidget *confirm = user.see("confirmButton");
        QVERIFY(!confirm->isEnabled());
        User::type(u"tenant"_s);
        QTRY_VERIFY_WITH_TIMEOUT(confirm->isEnabled(), patience);
        mark(u"direct"_s, {.isReadOnly = true});
        QTRY_VERIFY_WITH_TIMEOUT(!confirm->isEnabled(), patience);
        mark(u"direct"_s, {});
        QTRY_VERIFY_WITH_TIMEOUT(confirm->isEnabled() && !user.sees("confirmNotice"), patience);
        User::press(u"Return"_s);
        QTRY_SHOWS(user, "question", "3 of 3 done"_L1);
        QCOMPARE(node.pods(), QStringList());
    }
};

const Suite<DrainWindowTest> drainWindowSuite;

} // namespace Podhatch

#include "drainwindowtest.moc"
