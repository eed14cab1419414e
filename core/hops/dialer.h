#pragma once

#include "core/hops/leg.h"

#include <QElapsedTimer>
#include <QHostAddress>
#include <QTimer>

namespace Podhatch {

// Makes one connection to `target` through every hop of a route, within the route's deadline. It never skips a hop
// and never falls back to another route. Lives on the I/O thread.
//
// The socket it gives is its child until the callback adopts it.
class Dialer : public Job<QTcpSocket *>
{
public:
    enum class Target { Other, SshServer };

    Dialer(Route route, Endpoint target, FindingObserver observer, QObject *owner, Target kind = Target::Other);

    static QList<Finding> stepsOf(const Route &route); // What the observer will hear of, as pending findings.

private:
    Leg *startLeg(qsizetype position, Leg::Socket wanted, QObject *owner);
    void note(Finding finding);

    Route m_route;
    Endpoint m_target;
    Target m_kind;
    FindingObserver m_observer;
    QElapsedTimer m_stepTime;
    QTimer m_deadline;
    QHostAddress m_firstAddress;
};

} // namespace Podhatch
