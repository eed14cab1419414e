#pragma once

#include "core/base/job.h"
#include "core/hops/finding.h"
#include "core/route/route.h"

class QTcpSocket;

namespace Podhatch {

// One hop's share of one connection: it turns a connection to the hop into a connection to the next stop.
//
// A leg asks for the connection to its hop, and is not handed one. So it may ask again when a proxy hangs up after a
// challenge, and need not ask at all if a program of its own is connected already.
//
// The socket that it gives is its child until the callback adopts it.
class Leg : public Job<QTcpSocket *>
{
public:
    enum class Socket { Plain, ForTls }; // The second is a wish: only the leg from this computer grants it.

    struct Plan
    {
        Route route;
        qsizetype position = -1; // Of the hop in the route; -1 for this computer.
        Endpoint target;
        std::function<Leg *(Socket, QObject *owner)> reachHop; // Through all the hops before it.
        FindingObserver observer;
        std::function<void(bool isHeld)> holdDeadline; // It starts afresh when it is let go.
        bool leadsToSsh = false;                       // The target is a bastion.
    };

    // Calls `handler` if a socket that a leg gave turns out never to have been connected.
    static void onLateFailure(QTcpSocket *socket, QObject *context, const std::function<void(const Error &)> &handler);

    void timeOut(); // Fails at the step that is being waited for, in this leg or in an earlier one.

protected:
    using Step = Finding::Step;
    using Verdict = Finding::Verdict;

    Leg(Plan plan, QObject *owner);

    const Plan &plan() const { return m_plan; }
    const Hop &hop() const { return m_plan.route.hops.at(m_plan.position); }
    bool isLast() const { return m_plan.position + 1 == m_plan.route.hops.size(); }
    Endpoint nextStop() const;

    // Calls `next` with a new connection to the hop, as a child of this leg. An earlier leg's failure ends this one.
    void connectToHop(Socket wanted, std::function<void(QTcpSocket *)> next);

    void begin(Step step, const QString &ifSilent); // `ifSilent` says what a timeout means: "no answer from DNS".
    void report(Step step, Verdict verdict, const QString &detail, const QString &advice = {}) const;
    virtual void fail(Step step, const Error &error);
    Error unreachable(const QString &reason) const; // Names the hop, or the first stop for this computer's leg.

    QStringList m_offeredLogins; // For the findings.

private:
    Plan m_plan;
    QPointer<Leg> m_earlier;
    Step m_step = Step::Tunnel;
    QString m_ifSilent;
};

// A kind of hop. Each is one file, and one line in hopkinds.cpp.
struct HopKind
{
    static const HopKind *named(const QString &scheme); // Null if there is none.

    QString scheme;
    quint16 defaultPort = 0;    // 0 leaves it to the hop.
    QList<Finding::Step> steps; // What its leg reports, in order.
    Leg *(*start)(const Leg::Plan &plan, QObject *owner) = nullptr;
    bool namesItsLogins = false; // When it is sent none.
    bool connectsItself = false; // As the first hop, it needs no leg from this computer.
};

} // namespace Podhatch
