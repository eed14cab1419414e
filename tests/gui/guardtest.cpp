#include "tests/gui/user.h"
#include "tests/support/ownnamespace.h"
#include "ui/features/shell/shellpane.h"

#include <QListWidget>
#include <QPlainTextEdit>
#include <QTabWidget>

using namespace Qt::StringLiterals;

namespace Podhatch {

// What keeps a key or a click from reaching the wrong thing.
class GuardTest : public QObject
{
    Q_OBJECT

private slots:
    void aKeyActsOnWhatHasTheFocus()
    {
        const Sandbox sandbox;
        const User user(sandbox, {u"direct"_s, {}, false, u"gnu"_s});
        QTRY_SHOWS(user, "terminal", "bash-"_L1);
        user.goTo(u"context sni"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.window.windowTitle().startsWith("sni"_L1), patience);
        User::click(user.rowIn("resourceTable", u"busybox"_s));
        const auto *tabs = user.see<QTabWidget>("toolTabs");
        const auto lastTab = [tabs] { return u"%1 %2"_s.arg(tabs->count()).arg(tabs->currentWidget()->windowTitle()); };

        user.click("terminal");
        User::press(u"Delete ctrl+shift+t"_s);
        QTRY_COMPARE_WITH_TIMEOUT(lastTab(), u"2 gnu/main · direct"_s, patience);
        QVERIFY(!user.sees("confirmDialog"));
        User::press(u"ctrl+shift+e"_s);
        QTRY_COMPARE_WITH_TIMEOUT(lastTab(), u"3 gnu/main · direct"_s, patience);
        user.enter(u"/etc"_s);
        User::press(u"ctrl+shift+t"_s);
        QTRY_SHOWS(user, "terminal", "bash-"_L1);
        User::type(u"echo $(uname -n):$PWD\n"_s);
        QTRY_SHOWS(user, "terminal", "gnu:/etc"_L1);

        User::press(u"ctrl+shift+p"_s);
        user.see("paletteField");
        QVERIFY(user.rowsOf("paletteList").contains("Shell"_L1) && !user.rowsOf("paletteList").contains(u"Delete…"_s));
        User::press(u"Escape"_s);

        User::click(user.rowIn("resourceTable", u"busybox"_s));
        User::press(u"ctrl+l"_s);
        QTRY_COMPARE_WITH_TIMEOUT(lastTab(), u"5 busybox · sni"_s, patience);
        User::click(user.rowIn("resourceTable", u"notar"_s));
        user.click("logFilter");
        User::press(u"ctrl+shift+g"_s);
        QTRY_COMPARE_WITH_TIMEOUT(lastTab(), u"6 busybox/main · sni"_s, patience);
        User::click(user.rowIn("resourceTable", u"notar"_s));
        User::press(u"ctrl+shift+e"_s);
        QTRY_COMPARE_WITH_TIMEOUT(lastTab(), u"7 notar/main · sni"_s, patience);
    }

    void readOnlyFromAnotherProgramEndsEveryShell()
    {
        const Lab::OwnPod pod(u"gnu"_s);
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, false, pod.name});
        user.workspace->settings().followFile();
        QTRY_SHOWS(user, "terminal", "bash-"_L1);
        User::press(u"ctrl+shift+r"_s);
        User::press(u"ctrl+shift+i"_s);
        User::type(u"sleep 4711 & cat >>/tmp/keys\n"_s);
        const auto running = [&pod] {
            return Lab::inPod(pod.name, u"cat /proc/[0-9]*/environ 2>/dev/null; true"_s).count("PODHATCH_SHELL=");
        };
        QTRY_COMPARE_WITH_TIMEOUT(running(), 6, patience);

        mark(sandbox, user, true);
        QTRY_SHOWS(user, "shellNotice", "has been closed"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("broadcastBanner"), patience);
        User::type(u"late\n"_s);
        QTRY_COMPARE_WITH_TIMEOUT(running(), 0, patience);
        QCOMPARE(Lab::inPod(pod.name, u"cat /tmp/keys"_s), QByteArray());

        mark(sandbox, user, false);
        QTRY_VERIFY_WITH_TIMEOUT(bool(clusterOf(*user.workspace)->allowChange()), patience);
        user.click("retryButton");
        QTRY_COMPARE_WITH_TIMEOUT(running(), 1, patience);
    }

    void readOnlyHoldsASyncAndAnOpenQuestion()
    {
        const Sandbox sandbox;
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        sandbox.write(u"site/first"_s, "1");
        const User user(sandbox, {{}, {}, false, u"gnu"_s, CommandId::files});
        user.workspace->settings().followFile();
        user.enter(folder);
        user.enter(sandbox.path(u"site"_s), "localPane");
        User::press(u"F9"_s);
        user.rowIn("pathResults", u"first"_s);
        user.click("syncWatchBox");
        user.click("syncStartButton");
        const auto uploaded = [&folder] { return Lab::inPod(u"gnu"_s, "ls "_L1 + folder); };
        QTRY_COMPARE_WITH_TIMEOUT(uploaded(), QByteArray("first\n"), patience);
        user.click("sidebar");
        user.goTo(u"busybox"_s);
        User::click(user.rowIn("resourceTable", u"busybox"_s));
        User::press(u"Delete"_s);
        const QWidget *confirm = user.see("confirmButton");
        QVERIFY(confirm->isEnabled());

        mark(sandbox, user, true);
        QTRY_SHOWS(user, "confirmNotice", "marked read-only"_L1);
        QVERIFY(!confirm->isEnabled());
        sandbox.write(u"site/second"_s, "2");
        QTRY_VERIFY_WITH_TIMEOUT(
            user.see<QLabel>("transferStatus", user.see("syncWatch"))->text().contains("Paused"_L1), patience);
        QCOMPARE(uploaded(), QByteArray("first\n"));
        mark(sandbox, user, false);
        QTRY_COMPARE_WITH_TIMEOUT(uploaded(), QByteArray("first\nsecond\n"), patience);
        QVERIFY(confirm->isEnabled());
    }

    void readOnlyLeavesAnEditorItsText()
    {
        const Lab::OwnNamespace space;
        space.kubectl(u"create configmap notes --from-literal a=before"_s);
        const Sandbox sandbox;
        const User user(sandbox, {{}, space.name});
        user.workspace->settings().followFile();
        user.goTo(u"cm"_s);
        User::click(user.rowIn("resourceTable", u"notes"_s), 2);
        QTRY_SHOWS(user, "editor", "a: before"_L1);
        QVERIFY(user.see<QPlainTextEdit>("editor")->find(u"before"_s));
        User::type(u"after"_s);
        User::press(u"ctrl+s"_s);
        user.see("applyButton");

        mark(sandbox, user, true);
        QTRY_SHOWS(user, "manifestNotice", "marked read-only"_L1);
        QVERIFY(!user.sees("applyButton"));
        QTRY_SHOWS(user, "editor", "a: after"_L1);
        mark(sandbox, user, false);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("manifestNotice"), patience);
    }

    void everySelectedObjectIsNamedAndChecked()
    {
        const Lab::OwnNamespace one;
        const Lab::OwnNamespace other;
        const auto [first, second] = std::minmax(one.name, other.name);
        for (const Lab::OwnNamespace *space : {&one, &other}) {
            const QString only = space->name == second ? u"resourceNames: [a]"_s : QString();
            space->create({u"{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: %1}"_s.arg(unscheduled),
                           u"{apiVersion: v1, kind: Pod, metadata: {name: b}, spec: %1}"_s.arg(unscheduled),
                           u"{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: some}, rules: ["
                           u"{apiGroups: [''], resources: [pods], verbs: [get, list, watch]}, "
                           u"{apiGroups: [''], resources: [pods], verbs: [delete], %1}]}"_s.arg(only)});
            space->kubectl(u"create rolebinding some --role some --user viewer"_s);
        }
        const Sandbox sandbox;
        const User user(sandbox, {u"viewer"_s});
        user.see("resourceTable");
        user.fill("namespaceChooser", u"%1,%2\n"_s.arg(first, second));
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable"), (QStringList{first, first, second, second}), patience);
        User::click(user.rowIn("resourceTable", first));
        User::press(u"ctrl+a Delete"_s);
        QTRY_SHOWS(user, "question", "Delete 4 pods in 2 namespaces?"_L1);
        QCOMPARE(user.rowsOf("objectList").join(u' '), u"%1/a %1/b %2/a %2/b"_s.arg(first, second));
        QTRY_SHOWS(user, "confirmNotice", u"1 of 4, marked in the list. You may not delete pod/b in "_s + second);
        QVERIFY(!user.see("confirmButton")->isEnabled());
        const auto *list = user.see<QListWidget>("objectList");
        QVERIFY(list->item(2)->icon().isNull() && !list->item(3)->icon().isNull());

        user.see("confirmDialog")->close();
        user.click("placeTitle");
        User::click(user.rowIn("resourceTable", first));
        User::press(u"shift+Down shift+Down Delete"_s);
        user.click("confirmButton");
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable"), QStringList{second}, patience);
    }

    void aPodOfAPausedDeploymentOffersNoRestart()
    {
        const Lab::OwnNamespace space;
        space.create(
            {u"{apiVersion: apps/v1, kind: Deployment, metadata: {name: held}, spec: {selector: {matchLabels: {a: b}}, "
             u"template: {metadata: {labels: {a: b}}, spec: %1}}}"_s.arg(unscheduled)});
        const Sandbox sandbox;
        const User user(sandbox, {{}, space.name});
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable").size(), 1, patience);
        space.kubectl(u"rollout pause deploy/held"_s);
        User::click(user.rowIn("resourceTable", user.rowsOf("resourceTable").first()));
        User::press(u"ctrl+r"_s);
        QTRY_SHOWS(user, "confirmNotice", "is paused, so it cannot be restarted"_L1);
        QVERIFY(!user.see("confirmButton")->isEnabled());
    }

private:
    static constexpr QLatin1String unscheduled{"{schedulerName: none, containers: [{name: main, image: none}]}"};

    // Through the file, as another window would.
    static void mark(const Sandbox &sandbox, const User &user, bool isReadOnly)
    {
        QVERIFY(user.workspace->settings().flush());
        Settings other(sandbox.path(u".config/podhatch"_s));
        ContextMarks{{}, isReadOnly}.store(other, idOf(*user.workspace));
    }
};

const Suite<GuardTest> guardSuite;

} // namespace Podhatch

#include "guardtest.moc"
