#include "core/hops/dialer.h"

#include "core/base/log.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/hops/firstleg.h"

#include <QTcpSocket>

namespace Podhatch {

Dialer::Dialer(Route route, Endpoint target, FindingObserver observer, QObject *owner, Target kind)
    : Job(owner)
    , m_route(std::move(route))
    , m_target(std::move(target))
    , m_kind(kind)
    , m_observer(std::move(observer))
{
    for (const Hop &hop : std::as_const(m_route.hops)) {
        if (!HopKind::named(hop.server.scheme)) {
            finish(Error(Error::Kind::Invalid,
                         Tr::tr("The route leads through %1, a kind of hop that Podhatch does not know.")
                             .arg(printable(hop.server.url()))));
            return;
        }
    }
    m_stepTime.start();
    m_deadline.setSingleShot(true);
    m_deadline.start(m_route.timeout);
    Leg *last = startLeg(m_route.hops.size() - 1, Leg::Socket::Plain, this);
    last->thenOrFail(this, [this](QTcpSocket *socket) {
        socket->setParent(this);
        finish(socket);
    });
    m_deadline.callOnTimeout(last, [last] { last->timeOut(); });
}

QList<Finding> Dialer::stepsOf(const Route &route)
{
    const HopKind *first = HopKind::named(route.hops.value(0).server.scheme);
    QList<Finding> steps;
    if (!first || !first->connectsItself)
        steps = {{Finding::Step::Dns}, {Finding::Step::Tcp}};
    for (qsizetype position = 0; position < route.hops.size(); ++position) {
        if (const HopKind *kind = HopKind::named(route.hops[position].server.scheme)) {
            for (const Finding::Step step : kind->steps)
                steps.append({.step = step, .hop = position});
        }
    }
    return steps;
}

// Each leg starts the one before it, back to this computer.
Leg *Dialer::startLeg(qsizetype position, Leg::Socket wanted, QObject *owner)
{
    const Leg::Plan plan{
        m_route,
        position,
        m_target,
        [this, position](Leg::Socket socket, QObject *asker) { return startLeg(position - 1, socket, asker); },
        [this](const Finding &finding) { note(finding); },
        [this](bool isHeld) { isHeld ? m_deadline.stop() : m_deadline.start(); },
        m_kind == Target::SshServer};
    if (position < 0)
        return startFirstLeg(plan, wanted, m_firstAddress, owner);
    return HopKind::named(m_route.hops.at(position).server.scheme)->start(plan, owner);
}

void Dialer::note(Finding finding)
{
    if (finding.time.count() == 0) { // Those of a bastion's login keep the time that they took then.
        finding.time = std::chrono::microseconds(std::max<qint64>(m_stepTime.nsecsElapsed() / 1000, 1));
        m_stepTime.restart();
    }
    if (finding.verdict == Finding::Verdict::Failed)
        m_deadline.stop(); // The cause is known, and is on its way through the later legs.
    const QString place = finding.hop < 0 ? QString() : QStringLiteral(", hop %1").arg(finding.hop + 1);
    qCInfo(Log::dial).noquote().nospace()
        << "To " << m_target.text() << place << ": " << finding.detail << " (" << finding.time.count() / 1000 << " ms)";
    if (m_observer)
        m_observer(finding);
}

} // namespace Podhatch
