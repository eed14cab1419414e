#include "core/hops/leg.h"

#include "core/base/tr.h"
#include "core/hops/programs/splitsocket.h"

#include <QTcpSocket>

namespace Podhatch {

Leg::Leg(Plan plan, QObject *owner)
    : Job(owner)
    , m_plan(std::move(plan))
    , m_ifSilent(Tr::tr("it accepted the connection but opened no tunnel"))
{
}

Endpoint Leg::nextStop() const
{
    return isLast() ? m_plan.target : m_plan.route.hops.at(m_plan.position + 1).server.address;
}

void Leg::connectToHop(Socket wanted, std::function<void(QTcpSocket *)> next)
{
    m_earlier = m_plan.reachHop(wanted, this);
    m_earlier->thenOrFail(this, [this, next = std::move(next)](QTcpSocket *socket) {
        if (isFinished()) // The deadline came first.
            return;
        socket->setParent(this);
        onLateFailure(socket, this, [this](const Error &error) {
            if (!isFinished())
                m_plan.observer(Finding::ofLateFailure(error));
            finish(error);
        });
        next(socket);
    });
}

void Leg::onLateFailure(QTcpSocket *socket, QObject *context, const std::function<void(const Error &)> &handler)
{
    if (const auto *carried = qobject_cast<SplitSocket *>(socket))
        connect(carried, &SplitSocket::failed, context, handler);
}

void Leg::begin(Step step, const QString &ifSilent)
{
    m_step = step;
    m_ifSilent = ifSilent;
}

void Leg::timeOut()
{
    if (m_earlier && !m_earlier->isFinished())
        m_earlier->timeOut();
    else if (!isFinished())
        fail(m_step, unreachable(Tr::tr("%1 within %2 s").arg(m_ifSilent).arg(m_plan.route.timeout.count())));
}

void Leg::report(Step step, Verdict verdict, const QString &detail, const QString &advice) const
{
    if (!isFinished())
        m_plan.observer({step, verdict, detail, advice, {}, m_plan.position, m_offeredLogins});
}

void Leg::fail(Step step, const Error &error)
{
    report(step, Verdict::Failed, error.message, error.advice);
    Error placed = error;
    if (placed.failedStop < 0)
        placed.failedStop = std::max<qsizetype>(m_plan.position, 0); // This computer's leg leads to the first stop.
    finish(placed);
}

Error Leg::unreachable(const QString &reason) const
{
    const Route &route = m_plan.route;
    const QString target = m_plan.target.text();
    if (route.isDirect()) {
        return {Error::Kind::Unreachable, Tr::tr("Cannot reach %1 by a direct connection: %2.").arg(target, reason),
                route.hints.isEmpty()
                    ? Tr::tr("Check the address and your VPN. If your network needs a proxy, choose a proxy profile.")
                    : route.hints.join(u' ')};
    }
    const Endpoint proxy = m_plan.position < 0 ? nextStop() : hop().server.address;
    if (m_plan.position >= 0 && hop().server.isBastion())
        return {Error::Kind::ProxyUnreachable,
                Tr::tr("Cannot get through the bastion %1 to %2: %3.").arg(proxy.text(), nextStop().text(), reason),
                Tr::tr("A firewall behind the bastion may be dropping the traffic, or the link to it may be down.")};
    return {Error::Kind::ProxyUnreachable,
            Tr::tr("Cannot reach the proxy %1, on the way to %2: %3.").arg(proxy.text(), target, reason),
            route.reason + u' ' + Tr::tr("Check the proxy's host and port, and that you are on its network or VPN.")};
}

} // namespace Podhatch
