#include "core/rollout/timelinewatch.h"
#include "tests/gui/user.h"
#include "tests/support/ownnamespace.h"
#include "tests/support/rolloutlab.h"
#include "tests/support/tenant.h"

#include <QComboBox>

using namespace Qt::StringLiterals;

namespace Podhatch {

// A workload's timeline, and the commands that steer its rollout.
class TimelineTest : public QObject
{
    Q_OBJECT

private slots:
    void aTenantGoesFromAStuckRolloutToItsCauseAndBack()
    {
        const Lab::OwnNamespace space;
        space.create({Lab::rolloutManifest(u"Deployment"_s, u"web"_s, 1,
                                           u"readinessProbe: {exec: {command: ['true']}, periodSeconds: 1}"_s)});
        space.kubectl(u"rollout status deploy/web"_s);
        space.kubectl(
            u"patch deploy/web -p {\"spec\":{\"progressDeadlineSeconds\":1,\"template\":{\"spec\":{\"containers\":"
            u"[{\"name\":\"main\",\"command\":[\"cat\",\"/no-settings\"]}]}}}}"_s);
        Lab::grantTenant(space.name);
        const Sandbox sandbox;
        const User user(sandbox, {u"tenant"_s, space.name});
        user.see("resourceTable");
        Lab::assignProxy(*user.workspace, u"tenant"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        select(user, u"deployments"_s, u"web"_s);
        QTRY_SHOWS(user, "detailsPane", "Roll back"_L1);
        User::click(user.onPage(u"See what changed"_s));
        QTRY_SHOWS(user, "rolloutPhase", "Stuck"_L1);
        QTRY_SHOWS(user, "revisionDiff", QRegularExpression(u"\n\\+ .*/no-settings"_s));

        pick(user, u"main restarted: Ended with exit status 1."_s);
        QTRY_SHOWS(user, "entryButton", "Previous log"_L1);
        User::press(u"Return"_s);
        user.see("logStatus");
        QTRY_VERIFY_WITH_TIMEOUT(!user.window.findChild<TimelineWatch *>(), patience);

        User::click(user.rowIn("resourceTable", u"web"_s));
        User::press(u"ctrl+h"_s);
        pick(user, u"Revision 1: created"_s);
        QCOMPARE(user.window.findChildren<QWidget *>(u"timelineTab"_s).size(), 1);
        QTRY_SHOWS(user, "entryButton", "Roll back to this revision"_L1);
        user.click("entryButton");
        QTRY_SHOWS(user, "consequence", "back to revision 1: command removed"_L1);
        QTRY_SHOWS(user, "undoDiff", QRegularExpression(u"\n- .*/no-settings"_s));
        confirm(user);
        user.rowIn("timelineList", u"Revision 3: rolled back: command removed"_s);
        QTRY_SHOWS(user, "rolloutPhase", "Complete"_L1);
        QCOMPARE(space.kubectl(u"get deploy/web -o jsonpath={..containers[0].command}"_s), QString());
    }

    void anImageIsSetAndAChosenRevisionIsRestored()
    {
        const Lab::OwnNamespace space;
        space.create({Lab::rolloutManifest(u"StatefulSet"_s, u"db"_s, 0)});
        const auto image = [&space] { return space.kubectl(u"get sts/db -o jsonpath={..image}"_s); };
        const Sandbox sandbox;
        const User user(sandbox, {{}, space.name});
        select(user, u"statefulsets"_s, u"db"_s);
        User::press(u"ctrl+z"_s);
        QTRY_SHOWS(user, "consequence", "no earlier revision"_L1);
        QVERIFY(!user.see("confirmButton")->isEnabled());
        dismiss(user);

        User::press(u"ctrl+h"_s);
        QTRY_SHOWS(user, "rolloutPhase", "Complete"_L1);
        user.click("setImageButton");
        QTRY_SHOWS(user, "imageField", "lab.test/busybox:latest"_L1);
        QVERIFY(!user.see("confirmButton")->isEnabled());
        activate(user.see("confirmDialog"));
        User::type(u"2"_s);
        User::press(u"Return"_s);
        user.rowIn("timelineList", u"Revision 2: image latest → 2"_s);
        space.kubectl(u"set image sts/db main=lab.test/busybox:3"_s);
        user.rowIn("timelineList", u"Revision 3: image 2 → 3"_s);

        user.click("pauseRolloutButton");
        confirm(user);
        QTRY_SHOWS(user, "rolloutPhase", "Paused"_L1);
        QTRY_SHOWS(user, "detailsPane", u"Paused · Resume"_s);
        QVERIFY(!user.see("undoRolloutButton")->isEnabled());
        user.click("resumeRolloutButton");
        confirm(user);
        QTRY_SHOWS(user, "rolloutPhase", "Complete"_L1);

        // Someone else is quicker.
        user.click("undoRolloutButton");
        QTRY_SHOWS(user, "consequence", u"back to revision 2: image 3 → 2"_s);
        space.kubectl(u"set image sts/db main=lab.test/busybox:4"_s);
        user.click("confirmButton");
        QTRY_SHOWS(user, "confirmNotice", "new template meanwhile"_L1);
        dismiss(user);
        QCOMPARE(image(), u"lab.test/busybox:4"_s);

        user.rowIn("timelineList", u"Revision 4: image 3 → 4"_s);
        user.click("undoRolloutButton");
        QTRY_SHOWS(user, "consequence", "back to revision 3"_L1);
        activate(user.see("confirmDialog"));
        user.choose("revisionChooser", user.see<QComboBox>("revisionChooser")->itemText(2));
        QTRY_SHOWS(user, "consequence", "back to revision 1"_L1);
        confirm(user);
        QCOMPARE(image(), u"lab.test/busybox:latest"_s);
        user.rowIn("timelineList", u"Revision 5: rolled back: image 4 → latest"_s);
    }

    void aSelectionHasAResultForEach()
    {
        const Lab::OwnNamespace space;
        space.create(
            {Lab::rolloutManifest(u"Deployment"_s, u"new"_s, 0), Lab::rolloutManifest(u"Deployment"_s, u"old"_s, 0)});
        space.kubectl(u"rollout status deploy/old"_s);
        space.kubectl(u"set image deploy/old main=web:2"_s);
        space.kubectl(u"rollout status deploy/old"_s);
        const Sandbox sandbox;
        const User user(sandbox, {{}, space.name});
        select(user, u"deployments"_s, u"new"_s);
        user.rowIn("resourceTable", u"old"_s);
        User::press(u"shift+Down"_s);
        User::press(u"ctrl+z"_s);
        QTRY_SHOWS(user, "undoDiff",
                   QRegularExpression(u"(?s)new in .*no earlier revision.*old in .*back to revision 1"_s));
        user.click("confirmButton");
        QTRY_SHOWS(user, "question", "1 of 2 failed"_L1);
        QVERIFY_CONTAINS(user.rowsOf("objectList").last(), "old: rolled back"_L1);
    }

    void theTabReturnsAndSaysWhenItsWorkloadGoes()
    {
        const Lab::OwnNamespace space;
        space.create({Lab::rolloutManifest(u"DaemonSet"_s, u"agent"_s, 0)});
        const Sandbox sandbox;
        {
            User user(sandbox, {{}, space.name});
            select(user, u"daemonsets"_s, u"agent"_s);
            User::press(u"ctrl+h"_s);
            user.rowIn("timelineList", u"Revision 1: created"_s);
            user.window.close();
        }
        const User user(sandbox);
        user.rowIn("timelineList", u"Revision 1: created"_s);
        space.kubectl(u"delete ds/agent"_s);
        // Its revisions go with it, and then the notice has the whole tab.
        const auto notices = [&user] { return user.textOf("timelineNotice").append(user.textOf("timelinePage")); };
        QTRY_VERIFY_WITH_TIMEOUT(notices().contains("does not exist"_L1), patience);
        QTRY_COMPARE_WITH_TIMEOUT(user.textOf("rolloutPhase"), u"Unknown"_s, patience);
        QVERIFY(!user.see("setImageButton")->isEnabled());
    }

private:
    static void select(const User &user, const QString &kind, const QString &name)
    {
        user.goTo(kind);
        User::click(user.rowIn("resourceTable", name));
    }

    // Entries that arrive move the rows, so this goes by the keys.
    static void pick(const User &user, const QString &entry)
    {
        user.rowIn("timelineList", entry);
        const auto *list = user.see<QAbstractItemView>("timelineList");
        QTRY_VERIFY_WITH_TIMEOUT(list->hasFocus(), patience);
        for (int press = 0; press < 100 && list->currentIndex().data() != entry; ++press) {
            const QPersistentModelIndex before = list->currentIndex();
            User::press(user.rowsOf("timelineList").indexOf(entry) < before.row() ? u"Up"_s : u"Down"_s);
            QTRY_VERIFY_WITH_TIMEOUT(list->currentIndex() != before, patience);
        }
    }

    static void activate(QWidget *window)
    {
        window->activateWindow();
        QTRY_COMPARE_WITH_TIMEOUT(QApplication::activeWindow(), window, patience);
    }

    static void confirm(const User &user)
    {
        QTRY_VERIFY_WITH_TIMEOUT(user.see("confirmButton")->isEnabled(), patience);
        QWidget *window = user.see("confirmDialog")->parentWidget();
        user.click("confirmButton");
        QTRY_VERIFY2_WITH_TIMEOUT(!user.sees("confirmDialog"), qPrintable(user.textOf("confirmNotice")), patience);
        activate(window);
    }

    static void dismiss(const User &user)
    {
        QWidget *window = user.see("confirmDialog")->parentWidget();
        activate(user.see("confirmDialog"));
        User::press(u"Escape"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("confirmDialog"), patience);
        activate(window);
    }
};

const Suite<TimelineTest> timelineSuite;

} // namespace Podhatch

#include "timelinetest.moc"
