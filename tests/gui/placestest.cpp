#include "tests/gui/user.h"
#include "tests/support/ownnamespace.h"

#include <QTabWidget>

using namespace Qt::StringLiterals;

namespace Podhatch {

// A node's shell, and the copy of a pod, in the window.
class PlacesTest : public QObject
{
    Q_OBJECT

private slots:
    void aNodeShellMovesToANamespaceThatAllowsIt()
    {
        const Lab::OwnNamespace strict;
        const Lab::OwnNamespace open;
        strict.kubectl(u"label namespace %1 pod-security.kubernetes.io/enforce=baseline"_s.arg(strict.name));
        const QStringList trial =
            u"-n %1 run trial --image none --privileged --dry-run=server"_s.arg(strict.name).split(u' ');
        QTRY_VERIFY_WITH_TIMEOUT(Lab::kubectl(trial).err.contains("violates"_L1), patience);
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        User user(sandbox, {u"hidden"_s});
        user.rowIn("resourceTable", u"busybox"_s);
        user.workspace->settings().set(u"debugImage"_s, u"lab.test/busybox:latest"_s);
        const ContextId context = idOf(*user.workspace, u"hidden"_s);
        ContextMarks{.isProduction = true}.store(user.workspace->settings(), context);
        user.goTo(u"nodes"_s);
        User::click(user.rowIn("resourceTable", u"lab"_s));
        QTRY_VERIFY_WITH_TIMEOUT(user.see("nodeShellButton")->isEnabled(), patience);
        User::press(u"ctrl+shift+t"_s);

        user.see("leaseDialog");
        QCOMPARE(user.textOf("helperNamespaceField"), u"default"_s);
        QVERIFY(!user.see("confirmButton")->isEnabled());
        user.fill("helperNamespaceField", strict.name);
        user.fill("contextNameField", u"hidden\n"_s);
        QTRY_SHOWS(user, "confirmNotice", "enforces the level \"baseline\""_L1);
        user.fill("helperNamespaceField", open.name + u'\n');
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("terminal").contains(u'#'), 2 * patience);
        // The node has this computer's files, so the shell must keep no history.
        User::type(u"unset HISTFILE; cd /run/small-v*; echo $(uname -n):$PWD\n"_s);
        QTRY_SHOWS(user, "terminal", "lab:/run/small-volume"_L1);
        QCOMPARE(user.workspace->settings().value(u"nodeShellNamespaces")[context.key()].toString(), open.name);
        QCOMPARE(open.kubectl(u"get jobs -o name"_s).count(u'\n'), 1);

        user.goTo(u"Files here"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.see<FilePane>("podPane")->folder(), "/run/small-volume"_ba, patience);
        const QString job = open.kubectl(u"get jobs -o name"_s);
        auto *tabs = user.see<QTabWidget>("toolTabs");
        tabs->setCurrentIndex(0);
        user.click("terminal");
        User::type(u"exit\n"_s);
        user.see("retryButton");

        // The files outlast the terminal, in the same pod.
        tabs->setCurrentIndex(1);
        user.rowIn("fileList", u"small-volume"_s, user.enter(u"/run"_s));
        QCOMPARE(open.kubectl(u"get jobs -o name"_s), job);
        User::press(u"ctrl+shift+w"_s);
        QTRY_COMPARE_WITH_TIMEOUT(open.kubectl(u"get jobs -o name"_s), QString(), patience);

        user.click("retryButton");
        QTRY_SHOWS(user, "question", "Start a helper pod in hidden?"_L1);
        User::press(u"Escape"_s);
        QCOMPARE(open.kubectl(u"get jobs -o name"_s), QString());
    }

    void aCrashingPodWithoutAShellIsCopiedWithAnotherImage()
    {
        const Lab::OwnNamespace space;
        space.create({u"{apiVersion: v1, kind: Pod, metadata: {name: crash}, spec: {terminationGracePeriodSeconds: 0, "
                      u"restartPolicy: Never, containers: [{name: app, image: 'lab.test/distroless:latest', "
                      u"imagePullPolicy: Never, command: [sleep, never], env: [{name: COLOUR, value: green}]}]}}"_s});
        space.kubectl(u"wait pod/crash --for jsonpath={.status.phase}=Failed --timeout 120s"_s);
        const Sandbox sandbox;
        User user(sandbox, {u"direct"_s, space.name});
        user.workspace->settings().set(u"debugImage"_s, u"lab.test/busybox:latest"_s);
        User::click(user.rowIn("resourceTable", u"crash"_s));
        User::click(user.onPage(u"Debug in a copy"_s));

        user.click("confirmButton");
        QTRY_VERIFY2_WITH_TIMEOUT(user.textOf("confirmNotice").contains("distroless:latest has no sh"_L1),
                                  qPrintable(user.textOf("confirmNotice")), 2 * patience);
        QCOMPARE(user.textOf("helperImageField"), u"lab.test/busybox:latest"_s);
        User::press(u"Return"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("terminal").contains(u'#'), 2 * patience);
        User::type(u"echo $COLOUR: $PODHATCH_COMMAND\n"_s);
        QTRY_SHOWS(user, "terminal", "green: sleep never"_L1);

        // The copy stays for its files after the terminal has gone.
        user.goTo(u"Files here"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.see<FilePane>("podPane")->folder(), "/"_ba, patience);
        auto *tabs = user.see<QTabWidget>("toolTabs");
        tabs->setCurrentIndex(0);
        user.click("terminal");
        User::press(u"ctrl+shift+w"_s);
        QTRY_COMPARE_WITH_TIMEOUT(tabs->count(), 1, patience);
        user.enter(u"/etc"_s);
        QCOMPARE(space.kubectl(u"get jobs -o name"_s).count(u'\n'), 1);
        User::press(u"ctrl+shift+w"_s);
        QTRY_COMPARE_WITH_TIMEOUT(space.kubectl(u"get jobs -o name"_s), QString(), patience);
    }
};

const Suite<PlacesTest> placesSuite;

} // namespace Podhatch

#include "placestest.moc"
