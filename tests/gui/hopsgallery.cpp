#include "core/config/contextmarks.h"
#include "tests/gui/photographer.h"
#include "tests/support/bastion.h"
#include "tests/support/helmuser.h"
#include "ui/features/proxy/proxydialog.h"

namespace Podhatch {

// Bastions, tunnel commands, and programs of this computer.
class HopsGallery : public Photographer
{
    Q_OBJECT

private slots:
    void chain()
    {
        const Lab::Bastion bastion(*m_sandbox);
        m_sandbox->shell(": >ssh/known");
        open({});
        Workspace &workspace = *m_user->workspace;
        const QString office = Lab::assignProxy(workspace, u"test"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        const QString gate = bastion.assign(workspace, office, u"ssh://coded@Gate"_s);
        workspace.chooseProfile(idOf(workspace), gate, ProxyProfile::directId.toString());
        QTest::qWait(200);
        delete m_user->window.findChild<QWidget *>(u"keychainNote"_s);
        shoot("bastion-host-key", "hopYesButton");
        m_user->click("hopYesButton");
        shoot("bastion-code", "hopAnswer");
        m_user->fill("hopAnswer", u"314159\n"_s);
        m_user->rowIn("resourceTable", u"busybox"_s);
        m_user->goTo(u"Connection doctor"_s);
        shootDialog("doctor-chain", "doctorDialog");

        m_user->goTo(u"Proxy settings"_s);
        shoot("dialog-bastion", "chainView");
        User::click(m_user->rowIn("profileList", u"Office"_s));
        shoot("dialog-proxy-in-chain", "chainView");
        ProxyProfile shared = *ProxyProfile::fromUrl(u"Cloud"_s, u"command"_s);
        shared.setCommand(u"sh -c 'echo ERROR: Your credentials have expired. Log in again. >&2; exit 1' %h %p"_s);
        m_user->see<ProxyDialog>("proxyDialog")
            ->importFile(m_sandbox->write(u"shared.json"_s, ProxyProfiles::exported({shared})));
        shootDialog("command-imported", "profileApproval");
        Lab::assignCommand(workspace, u"test"_s, shared.command);
        shoot("command-failed", "diagnoseButton", 1000);
    }

    void localPrograms()
    {
        const Lab::HelmUser helm;
        helm.must(u"install web CHART"_s);
        helm.must(u"upgrade web CHART --set extra=true"_s);
        m_sandbox->set(u"SHELL"_s, u"bash"_s);
        m_sandbox->write(u".bashrc"_s, "PS1='~ $ '");
        open({u"proxied"_s, helm.space.name});
        ContextMarks{.isProduction = true}.store(m_user->workspace->settings(), idOf(*m_user->workspace, u"proxied"_s));
        m_user->goTo(u"Helm releases"_s);
        User::press(u"ctrl+grave"_s);
        m_user->see("allowChangesButton");
        User::type(u"helm list -q; kubectl delete deploy web\n"_s);
        QTRY_SHOWS(*m_user, "terminal", "Forbidden"_L1);
        shoot("local-terminal", "localTerminal");
        User::press(u"ctrl+shift+f"_s);
        User::type(u"Forbidden"_s);
        shoot("local-terminal-find", "localTerminal");
        User::press(u"Escape"_s);
        User::click(m_user->rowIn("releasesTable", u"web"_s), 2);
        m_user->click("releaseRollBackButton");
        m_user->fill("contextNameField", u"proxied"_s);
        shoot("dialog-helm-rollback", "confirmDialog");
        m_user->click("confirmButton");
        QTRY_SHOWS(*m_user, "localNotice", "succeeded"_L1);
        shoot("helm-rolled-back", "localTerminal");
    }
};

const Suite<HopsGallery> hopsGallerySuite;

} // namespace Podhatch

#include "hopsgallery.moc"
