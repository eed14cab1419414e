#include "tests/gui/photographer.h"
#include "ui/commands/commandids.h"

namespace Podhatch {

class ShellsGallery : public Photographer
{
    Q_OBJECT

private slots:
    void lastingShells()
    {
        std::optional<Lab::BadLink> link(std::in_place, QStringList());
        const int port = link->port();
        m_sandbox->set(u"HTTPS_PROXY"_s, link->proxyUrl());
        open({u"hidden"_s, {}, false, u"tools"_s, CommandId::shell});
        QTRY_SHOWS(*m_user, "terminal", "#"_L1);
        User::type(u"vim -n -u NONE /etc/passwd\n"_s);
        QTRY_SHOWS(*m_user, "terminal", "root:x"_L1);
        link.reset();
        shoot("shell-lost", "offerAgentButton");
        link.emplace(QStringList(), port);
        m_user->click("offerAgentButton");
        shoot("dialog-agent-offer", "agentOffer");
        m_user->click("allowAgentButton");
        shoot("shell-lasting", "linkLine");

        m_user->click("terminal");
        link.reset();
        QTRY_SHOWS(*m_user, "linkLine", "Reconnecting"_L1);
        shoot("shell-away", "linkLine");
        User::type(u"sleep 1000\n"_s);
        shoot("shell-away-with-keys", "discardHeldButton");
        link.emplace(QStringList(), port);
        shoot("shell-back", "sendHeldButton");
        m_user->click("sendHeldButton");

        m_user->goTo(u"Detach shell"_s);
        shoot("shell-left", "detachedNotice");
        m_user->goTo(u"Detached shells"_s);
        shoot("dialog-detached-shells", "detachedList", 1000);
        m_user->click("endShellButton");
        shoot("dialog-end-shell", "confirmEndButton");
        m_user->click("confirmEndButton");
        shootDialog("ended-shell", "detachedList");
        m_user->goTo(u"Context settings"_s);
        shootDialog("context-agent", "agentBox");
    }
};

const Suite<ShellsGallery> shellsGallery;

} // namespace Podhatch

#include "shellsgallery.moc"
