#include "core/config/contextmarks.h"
#include "tests/gui/user.h"
#include "tests/support/bastion.h"
#include "tests/support/helmuser.h"
#include "ui/commands/commandids.h"
#include "ui/features/browser/explorer.h"
#include "ui/features/proxy/proxydialog.h"
#include "ui/screen/terminalview.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Bastions, tunnel commands and chains in the window, and the programs that it lends a route to.
class HopWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void buildsAChainAndAnswersItsQuestions()
    {
        Sandbox sandbox;
        const Lab::Bastion bastion(sandbox);
        sandbox.shell(": >ssh/known");
        User user(sandbox);
        user.click("problemProxyButton");
        user.click("firstProfileButton");
        User::type(u"Office"_s);
        user.fill("profileHost", u"http://demo:demo@127.0.0.1:3128"_s);
        user.click("newProfileButton");
        User::type(u"Bastion"_s);
        user.choose("profileType", u"SSH bastion"_s);
        user.fill("profileHost", u"coded@Gate\t"_s);
        user.fill("profileSshConfig", bastion.config);
        user.choose("profileVia", u"Office"_s);
        user.click("useForContext");
        QCOMPARE(user.see("chainView")->accessibleDescription(), u"This computer → Office → Bastion → Cluster"_s);

        User::click(user.rowIn("profileList", u"Office"_s));
        user.choose("profileVia", u"Bastion"_s);
        user.click("saveProfilesButton");
        QVERIFY_CONTAINS(user.see("chainView")->accessibleDescription(), "in a loop"_L1);
        QVERIFY(user.workspace->profiles().all().isEmpty());
        user.choose("profileVia", u"Nothing: connect from this computer"_s);

        // A question comes above the dialog that tries the profile.
        User::click(user.rowIn("profileList", u"Bastion"_s));
        user.click("testProfileButton");
        QTRY_SHOWS(user, "hopPrompt", "SHA256:"_L1);
        user.click("hopYesButton");
        user.see("hopAnswer");
        user.click("dismissButton", user.see("hopPrompt"));
        user.see("remedyLoginButton");
        user.click("doctorCloseButton");
        user.click("saveProfilesButton");

        activate(user);
        user.fill("hopAnswer", u"314159\n"_s);
        user.rowIn("resourceTable", u"busybox"_s);
        QTRY_VERIFY_WITH_TIMEOUT(
            user.see("routeLabel")->accessibleDescription().contains(u"Office (works) → Bastion (works)"), patience);
        user.goTo(u"Local terminal"_s);
        user.see("localTerminal");
        User::type(u"kubectl exec busybox -- echo in$((6*7))\n"_s);
        QTRY_SHOWS(user, "terminal", "in42"_L1);
        QCOMPARE(bastion.logins(), 1);
    }

    void aCancelledLoginIsTriedAgainAtAClick()
    {
        Sandbox sandbox;
        const Lab::Bastion bastion(sandbox);
        const User user(sandbox);
        bastion.assign(*user.workspace, {}, u"ssh://coded@Gate"_s);
        user.see("hopAnswer");
        user.click("dismissButton", user.see("hopPrompt"));
        QTRY_SHOWS(user, "resourcePage", "You have cancelled the login"_L1);
        QVERIFY(!user.sees("hopPrompt"));
        user.click("retryButton", user.see("resourcePage"));
        user.fill("hopAnswer", u"314159\n"_s);
        user.rowIn("resourceTable", u"busybox"_s);
        QCOMPARE(bastion.logins(), 1);
    }

    void asksForTheTouchOfAHardwareKey()
    {
        Sandbox sandbox;
        const QByteArray device = Lab::path(u"ssh/hardware.so"_s).toUtf8();
        const Lab::Bastion bastion(sandbox, "SecurityKeyProvider " + device);
        QCOMPARE(sandbox.shell("cd ssh && mv key signer && ssh-keygen -qt ed25519-sk -N '' -f key -w " + device
                               + " >/dev/null && ssh-keygen -qs signer -I hardware -n ops key.pub && echo made"),
                 "made\n"_ba);
        sandbox.set(u"SSH_SK_HELPER"_s,
                    sandbox.script(u"finger"_s, "until [ -e \"$HOME/touched\" ]; do sleep 0.1; done\n"
                                                "exec /usr/lib/openssh/ssh-sk-helper \"$@\""));
        const User user(sandbox);
        bastion.assign(*user.workspace);
        QTRY_SHOWS(user, "hopPrompt", "Confirm user presence for key ED25519-SK"_L1);
        QCOMPARE(bastion.logins(), 0);
        sandbox.write(u"touched"_s, {});
        user.rowIn("resourceTable", u"busybox"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("hopPrompt"), patience);
        QCOMPARE(bastion.logins(), 1);
    }

    void anImportedCommandRunsOnlyOnceItIsAllowed()
    {
        Sandbox sandbox;
        const Lab::Bastion bastion(sandbox);
        ProxyProfile shared = *ProxyProfile::fromUrl(u"Shared"_s, u"command"_s);
        shared.setCommand(bastion.tunnelCommand());
        User user(sandbox);
        user.click("problemProxyButton");
        user.see<ProxyDialog>("proxyDialog")
            ->importFile(sandbox.write(u"shared.json"_s, ProxyProfiles::exported({shared})));
        QTRY_SHOWS(user, "profileApproval", bastion.tunnelCommand());
        user.click("saveProfilesButton");
        activate(user);
        QTRY_SHOWS(user, "resourcePage", "you have not allowed yet"_L1);
        QCOMPARE(bastion.logins(), 0);

        user.click("problemProxyButton");
        user.click("approveProfileButton");
        user.click("saveProfilesButton");
        user.rowIn("resourceTable", u"busybox"_s);
    }

    void theStatusBarShowsWhichProfileAnswered()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        Lab::assignProxy(*user.workspace, u"direct"_s, u"http://127.0.0.1:9"_s);
        user.click("problemProxyButton");
        user.choose("fallbackChooser", u"Connect directly"_s);
        user.click("saveProfilesButton");
        QTRY_VERIFY_WITH_TIMEOUT(
            user.see("routeLabel")->accessibleDescription().contains(u"direct (works) · no answer from Office"),
            patience);
    }

    void aLocalTerminalKeepsItsContext_data()
    {
        QTest::addColumn<QString>("shell");
        for (const char *shell : {"bash", "zsh", "fish"})
            QTest::newRow(shell) << QString::fromLatin1(shell);
    }

    void aLocalTerminalKeepsItsContext()
    {
        QFETCH(QString, shell);
        Sandbox sandbox;
        sandbox.set(u"SHELL"_s, shell);
        for (const QString &file : {u".bashrc"_s, u"zsh/.zshrc"_s, u".config/fish/config.fish"_s})
            sandbox.write(file, "export KUBECONFIG=/elsewhere OWN=own\n");
        sandbox.write(u".zshenv"_s, "skip_global_compinit=1\nexport ZDOTDIR=${ZDOTDIR:-$HOME/zsh}\n");
        sandbox.write(u".local/share/fish/generated_completions/none"_s, {});
        const User user(sandbox, {u"proxied"_s, u"kube-public"_s});
        user.see("resourcePage");
        User::press(u"ctrl+grave"_s);
        user.see("localTerminal");
        user.window.findChild<Explorer *>()->showContext(*user.workspace->kubeConfigs().config().select(u"direct"_s));
        user.click("terminal");
        User::type(
            u"kubectl config view -o \"jsonpath=$OWN:{.contexts[*].name}:{..namespace}:\"; kubectl get ns default -o name\n"_s);
        QTRY_SHOWS(user, "terminal", "own:proxied:kube-public:namespace/default"_L1);
        User::type(u"exit 3\n"_s);
        QTRY_SHOWS(user, "localNotice", "exited with status 3"_L1);
    }

    void aLocalTerminalFindsSavesAndAsksBeforeAPaste()
    {
        Sandbox sandbox;
        sandbox.set(u"SHELL"_s, u"dash"_s); // It has no bracketed paste.
        User user(sandbox);
        user.see("resourcePage");
        User::press(u"ctrl+grave"_s);
        const TerminalView &view = *user.see<TerminalView>("terminal", user.see("localTerminal"));
        QGuiApplication::clipboard()->setText(u"seq 2000\necho end$((6*7))\n"_s);
        User::press(u"ctrl+shift+v"_s);
        QTRY_SHOWS(user, "shellPrompt", "Paste 2 lines?"_L1);
        QVERIFY(!user.textOf("terminal").contains("seq"_L1));
        user.click("pasteButton");
        QTRY_SHOWS(user, "terminal", "end42"_L1);

        User::press(u"ctrl+shift+f"_s);
        User::type(u"1234"_s);
        QTRY_COMPARE_WITH_TIMEOUT(view.selection().text(view.terminal()), u"1234"_s, patience);
        User::press(u"Escape ctrl+shift+s"_s);
        user.fill("fileNameEdit", sandbox.path(u"saved\n"_s));
        QTRY_VERIFY_WITH_TIMEOUT(contentOf(sandbox.path(u"saved"_s)).contains("\n2\n3\n4\n"), patience);
    }

    void aLocalTerminalIsBehindTheGuard()
    {
        const Lab::OwnNamespace space;
        Sandbox sandbox;
        sandbox.set(u"SHELL"_s, u"sh"_s);
        User user(sandbox, {u"direct"_s, space.name});
        user.see("resourcePage");
        ContextMarks{.isProduction = true}.store(user.workspace->settings(), idOf(*user.workspace));
        User::press(u"ctrl+grave"_s);
        user.see("allowChangesButton");
        User::type(u"kubectl create configmap made || echo status$?\n"_s);
        QTRY_SHOWS(user, "terminal", "status1"_L1);
        user.click("allowChangesButton");
        user.fill("contextNameField", u"direct\n"_s);
        activate(user);
        User::type(u"kubectl create configmap made; sleep 600\n"_s);
        QTRY_SHOWS(user, "terminal", "configmap/made created"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(!sandbox.shell("pgrep -fx 'sleep 600'").isEmpty(), patience);
        User::press(u"ctrl+shift+w"_s);
        QTRY_SHOWS(user, "closeQuestion", "on this computer"_L1);
    }

    void rollsBackAndUninstallsWithHelm()
    {
        const Lab::HelmUser helm;
        helm.must(u"install web CHART"_s, u"configmap"_s);
        helm.must(u"upgrade web CHART --set extra=true"_s, u"configmap"_s);
        const Sandbox sandbox;
        User user(sandbox, {u"proxied"_s, helm.space.name});
        const auto openRelease = [&user] { User::click(user.rowIn("releasesTable", u"web"_s), 2); };
        user.goTo(u"Helm releases"_s);
        openRelease();
        user.click("releaseRollBackButton");
        QTRY_SHOWS(user, "question", "Roll back web to revision 1?"_L1);
        user.click("confirmButton");
        QTRY_SHOWS(user, "localNotice", "helm has succeeded"_L1);
        QVERIFY_CONTAINS(user.textOf("terminal"), "Rollback was a success"_L1);
        QCOMPARE(helm.space.kubectl(u"get configmap web-extra --ignore-not-found"_s), QString());

        const ContextId id = idOf(*user.workspace, u"proxied"_s);
        ContextMarks{.isReadOnly = true}.store(user.workspace->settings(), id);
        activate(user);
        openRelease();
        user.click("releaseUninstallButton");
        QTRY_SHOWS(user, "confirmNotice", "read-only"_L1);
        ContextMarks{.isProduction = true}.store(user.workspace->settings(), id);
        user.fill("contextNameField", u"proxied"_s);
        user.click("confirmButton");
        QTRY_SHOWS(user, "terminal", "\"web\" uninstalled"_L1);
        QCOMPARE(helm.run(u"status web"_s, u"configmap"_s).status, 1);
    }

private:
    // No window manager gives the window the keys back.
    static void activate(User &user)
    {
        QTRY_VERIFY_WITH_TIMEOUT(!QApplication::activeModalWidget(), patience);
        user.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window, patience));
    }
};

const Suite<HopWindowTest> hopWindowSuite;

} // namespace Podhatch

#include "hopwindowtest.moc"
