#include "core/files/localfilesystem.h"
#include "tests/gui/user.h"
#include "tests/support/volumes.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// The files of claims and nodes in the window, and the offer of the agent for copies.
class ClaimWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void aFileIsDraggedToAClaimOfAnotherContext()
    {
        const Lab::OwnNamespace space;
        const Lab::Volumes volumes(space);
        volumes.add(u"full"_s, u"echo carried >file"_s);
        volumes.add(u"empty"_s, u"chmod 777 ."_s);
        volumes.addPod(u"app"_s, u"full"_s);
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        User user(sandbox, {u"hidden"_s, space.name});
        user.rowIn("resourceTable", u"app"_s);
        user.goTo(u"persistentvolumeclaims"_s);
        User::click(user.rowIn("resourceTable", u"full"_s), 2);
        auto *right = user.see<FilePane>("podPane");
        User::click(user.rowIn("fileList", u"file"_s, right));
        QTRY_SHOWS(user, "leaseStatus", "Through the pod app/main"_L1);
        QCOMPARE(user.textOf("leaseAccess"), u"Read-only"_s);
        const QWidget *title = user.see("placeTitle");
        QCOMPARE_GE(title->width(), title->sizeHint().width());
        User::press(u"F7"_s);
        QTRY_SHOWS(user, "panePrompt", "are open read-only"_L1);
        user.click("dismissButton", right);

        auto *left = user.see<FilePane>("localPane");
        user.click("systemButton", left);
        user.chooseFromMenu("systemMenu", u"Another container"_s);
        user.see("containerPicker")->activateWindow();
        user.choose("pickerContext", u"proxied"_s);
        user.fill("pickerNamespace", space.name + u'\n');
        User::click(user.rowIn("pickerTable", u"empty"_s), 2);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("containerPicker"), patience);
        QTRY_SHOWS(user, "helperOffer", "No running pod mounts all of the claim empty"_L1);
        QCOMPARE(space.kubectl(u"get jobs -o name"_s), QString());
        user.window.activateWindow();
        user.fill("helperImageField", u"lab.test/busybox:latest\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!left->folder().isEmpty(), 2 * patience);

        User::drag(user.rowIn("fileList", u"file"_s, right), user.blankIn("fileList", left));
        user.see("resumeButton");
        QCOMPARE(volumes.run(u"empty"_s, u"ls -A"_s), QByteArray());
        user.click("allowWritingButton", left);
        user.click("resumeButton");
        QTRY_COMPARE_WITH_TIMEOUT(volumes.run(u"empty"_s, u"cat file; ls -A"_s), "carried\nfile\n"_ba, 2 * patience);
        user.rowIn("fileList", u"file"_s, left);
        QCOMPARE(left->parentWidget()->windowTitle(), u"pvc/empty · proxied ↔ pvc/full · hidden"_s);

        // The finished copy's row is still there, and keeps no pod.
        user.click("fileList", right);
        User::press(u"ctrl+shift+w"_s);
        QTRY_COMPARE_WITH_TIMEOUT(space.kubectl(u"get jobs -o name"_s), QString(), patience);
        QCOMPARE(user.window.findChild<Desk *>()->files().queue().transfers().size(), 1);
    }

    void aCopyWhosePodGoesOffersAHelper()
    {
        const Lab::OwnNamespace space;
        const Lab::Volumes volumes(space);
        volumes.add(u"data"_s, u"echo carried >file"_s);
        volumes.addPod(u"app"_s, u"data"_s);
        const Sandbox sandbox;
        const User user(sandbox, {u"direct"_s, space.name});
        user.rowIn("resourceTable", u"app"_s);
        user.goTo(u"persistentvolumeclaims"_s);
        User::click(user.rowIn("resourceTable", u"data"_s), 2);
        auto *pane = user.see<FilePane>("podPane");
        user.rowIn("fileList", u"file"_s, pane);
        user.click("allowWritingButton", pane);
        user.rowIn("fileList", u"file"_s, pane);

        space.kubectl(u"delete pod app"_s);
        user.window.findChild<Desk *>()->files().queue().add(
            {pane->system(), {"/file"}, std::make_shared<LocalFileSystem>(), sandbox.path(u"got"_s).toUtf8()});
        QTRY_SHOWS(user, "helperOffer", "No running pod mounts all of the claim data"_L1);
        user.click("stopWritingButton", pane);
        QTRY_SHOWS(user, "leaseAccess", "Read-only"_L1);
        user.fill("helperImageField", u"lab.test/busybox:latest\n"_s);
        user.click("resumeButton");
        QTRY_COMPARE_WITH_TIMEOUT(contentOf(sandbox.path(u"got"_s)), "carried\n"_ba, 2 * patience);
    }

    void aNodesFilesAskInProductionAndAgainAfterARestart()
    {
        const Lab::OwnNamespace space;
        const Sandbox sandbox;
        std::optional<User> user(std::in_place, sandbox, StartPlace{u"direct"_s});
        user->rowIn("resourceTable", u"busybox"_s);
        ContextMarks{.isProduction = true}.store(user->workspace->settings(), idOf(*user->workspace, u"direct"_s));
        user->goTo(u"nodes"_s);
        User::click(user->rowIn("resourceTable", u"lab"_s));
        user->click("filesButton");
        QTRY_SHOWS(*user, "helperOffer", "privileged helper pod"_L1);
        user->fill("helperNamespaceField", space.name);
        user->fill("helperImageField", u"lab.test/busybox:latest\n"_s);
        user->fill("contextNameField", u"direct\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user->see<FilePane>("podPane")->folder().isEmpty(), 2 * patience);
        user->window.activateWindow();
        user->rowIn("fileList", u"small-volume"_s, user->enter(u"/run"_s));

        QVERIFY(user->window.close());
        user.reset();
        QTRY_COMPARE_WITH_TIMEOUT(space.kubectl(u"get jobs -o name"_s), QString(), patience);
        user.emplace(sandbox);
        QTRY_SHOWS(*user, "helperOffer", "privileged helper pod"_L1);
        QCOMPARE(user->textOf("helperNamespaceField"), space.name);
        QCOMPARE(user->see<FilePane>("podPane")->wantedFolder(), "/run"_ba);
        QCOMPARE(space.kubectl(u"get jobs -o name"_s), QString());
    }

    void replacingALargeFileOffersTheAgent()
    {
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        Lab::inPod(u"gnu"_s, u"truncate -s 17M %1/image"_s.arg(folder));
        const Sandbox sandbox;
        const User user(sandbox);
        user.rowIn("resourceTable", u"gnu"_s);
        const ClusterPtr cluster = clusterOf(*user.workspace);
        const QByteArray old = sandbox.write(u"image"_s, "old").toUtf8();
        user.window.findChild<Desk *>()->files().queue().add(
            {Lab::filesOf(cluster, u"gnu"_s), {folder.toUtf8() + "/image"}, std::make_shared<LocalFileSystem>(), old});
        user.click("speedUpCopiesButton");
        user.click("allowAgentButton");
        QTRY_VERIFY_WITH_TIMEOUT(cluster->allowsAgent() && !user.sees("agentNotice"), patience);
        Lab::inPod(u"gnu"_s, "rm -r "_L1 + folder);
    }
};

const Suite<ClaimWindowTest> claimWindowSuite;

} // namespace Podhatch

#include "claimwindowtest.moc"
