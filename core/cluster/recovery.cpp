#include "core/cluster/recovery.h"

#include "core/base/backoff.h"
#include "core/threads/threads.h"

#include <QTimer>

#include <array>

namespace Podhatch {
namespace {

QList<Endpoint> proxiesOn(const Route &route)
{
    QList<Endpoint> addresses;
    for (const Hop &hop : route.hops)
        addresses.append(hop.server.address);
    return addresses;
}

// Those who wait for one cluster's route. It is that cluster's child, on the I/O thread.
class Vigil : public QObject
{
public:
    static QList<QPointer<Vigil>> &all()
    {
        static QList<QPointer<Vigil>> vigils;
        vigils.removeAll(nullptr);
        return vigils;
    }

    static Vigil &of(Cluster &cluster)
    {
        for (const QPointer<Vigil> &vigil : std::as_const(all())) {
            if (vigil->parent() == &cluster)
                return *vigil;
        }
        return *all().emplaceBack(new Vigil(cluster));
    }

    Job<Done> *add(const Error &failure, QObject *owner)
    {
        m_isAwaited = true;
        if (failure.kind == Error::Kind::ProxyUnreachable) {
            m_cluster.options(this)->then([this](const Result<Transport::Options> &options) {
                m_lostProxies = options ? proxiesOn(options->route) : QList<Endpoint>();
            });
        }
        return m_waiters.add(owner);
    }

    void hearOfSuccess(const Cluster &cluster, const Route &route)
    {
        if (!m_isAwaited || m_timer.isActive())
            return;
        if (&cluster == &m_cluster || (!route.isDirect() && proxiesOn(route) == m_lostProxies))
            m_timer.start(int(m_pause.remainingTime()));
    }

private:
    explicit Vigil(Cluster &cluster)
        : QObject(&cluster)
        , m_cluster(cluster)
    {
        m_timer.setSingleShot(true);
        m_timer.callOnTimeout(this, &Vigil::announce);
    }

    // Two pieces of work that each get a request through before they fail would wake each other for ever. So
    // announcements that follow one another come at growing intervals.
    void announce()
    {
        if (m_calm.hasExpired())
            m_backoff.reset();
        m_pause.setRemainingTime(m_backoff.next());
        m_calm.setRemainingTime(std::chrono::minutes(1));
        m_isAwaited = false;
        m_lostProxies.clear();
        m_waiters.finishAll(Done());
    }

    Cluster &m_cluster;
    Waiters<Done> m_waiters;
    bool m_isAwaited = false;
    QList<Endpoint> m_lostProxies;
    QTimer m_timer{this};
    Backoff m_backoff;
    QDeadlineTimer m_pause;
    QDeadlineTimer m_calm;
};

} // namespace

bool isAboutRoute(const Error &error)
{
    using Kind = Error::Kind;
    constexpr std::array kinds{Kind::Unreachable,  Kind::ProxyUnreachable, Kind::ProxyLogin,
                               Kind::ProxyRefused, Kind::Certificate,      Kind::ConnectionLost};
    return std::ranges::find(kinds, error.kind) != kinds.end();
}

Job<Done> *awaitRecovery(const ClusterPtr &cluster, const Error &failure, QObject *owner)
{
    if (!cluster || !isAboutRoute(failure))
        return new Job<Done>(owner);
    return runOnIoThread<Done>(owner,
                               [cluster, failure](QObject *scope) { return Vigil::of(*cluster).add(failure, scope); });
}

void noteSuccess(const Cluster &cluster, const Link &link)
{
    for (const QPointer<Vigil> &vigil : std::as_const(Vigil::all()))
        vigil->hearOfSuccess(cluster, link.transport->options().route);
}

} // namespace Podhatch
