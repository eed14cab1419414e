// An SSH bastion, through the system's ssh.

#include "core/base/tr.h"
#include "core/hops/leg.h"
#include "core/hops/programs/bastion.h"

#include <QTcpSocket>

namespace Podhatch {

namespace {

class SshLeg : public Leg
{
public:
    SshLeg(const Plan &plan, QObject *owner)
        : Leg(plan, owner)
        , m_bastion(Bastion::atEndOf(plan.route.upTo(plan.position)))
    {
        plan.holdDeadline(true); // The login has its own.
        m_bastion.logIn(this)->then([this](const Result<Done> &login) {
            this->plan().holdDeadline(false);
            if (login) {
                openTunnel();
                return;
            }
            repeatFindings();
            finish(login.error());
        });
    }

private:
    void openTunnel()
    {
        begin(Step::Tunnel, Tr::tr("it opened no tunnel"));
        m_bastion.openTunnel(nextStop(), !isLast(), this)->then([this](const Result<QTcpSocket *> &socket) {
            if (socket) {
                repeatFindings();
                report(Step::Tunnel, Verdict::Passed, Tr::tr("Open to %1.").arg(nextStop().text()));
                (*socket)->setParent(this);
                finish(socket);
                return;
            }
            if (socket.error().failedStop >= 0)
                repeatFindings();
            fail(Step::Tunnel, socket.error());
        });
    }

    // The login may be hours old, so its steps count only once the bastion has answered again.
    void repeatFindings() const
    {
        for (const Finding &finding : isFinished() ? QList<Finding>() : m_bastion.findings())
            plan().observer(finding);
    }

    Bastion &m_bastion;
};

} // namespace

HopKind sshHop()
{
    return {.scheme = ProxyServer::sshScheme.toString(),
            .steps = {Finding::Step::SshLogin, Finding::Step::Tunnel},
            .start = [](const Leg::Plan &plan, QObject *owner) -> Leg * { return new SshLeg(plan, owner); },
            .connectsItself = true};
}

} // namespace Podhatch
