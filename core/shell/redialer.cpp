#include "core/shell/redialer.h"

#include "core/cluster/recovery.h"

using namespace std::chrono_literals;

namespace Podhatch {

namespace {

constexpr qsizetype mostAttempts = 3;
constexpr std::chrono::milliseconds longestPause = 1s;

} // namespace

Redialer::Redialer(ClusterPtr cluster, Dial dial, bool persists, QObject *parent)
    : QObject(parent)
    , m_cluster(std::move(cluster))
    , m_dial(std::move(dial))
    , m_persists(persists)
{
    m_sinceLoss.start();
    m_next.setSingleShot(true);
    m_next.callOnTimeout(this, [this] {
        // One that has got through only waits for the container, and another would not be faster.
        if (std::ranges::any_of(m_attempts, &AgentLink::isMakingProgress))
            m_next.start(longestPause);
        else
            dialNow();
    });
    if (persists)
        connect(m_cluster.get(), &Cluster::reconnectWanted, this, &Redialer::dialNow);
}

void Redialer::dialNow()
{
    // The oldest stays, because on a very slow link it is the one that gets through.
    if (m_attempts.size() == mostAttempts)
        drop(m_attempts.at(1));
    AgentLink *link = m_attempts.emplaceBack(m_dial(this));
    connect(link, &AgentLink::ready, this, [this, link](const QByteArray &folder) {
        link->disconnect(this);
        m_attempts.removeOne(link);
        emit connected(link, folder);
    });
    connect(link, &AgentLink::unfit, this, &Redialer::unfit);
    connect(link, &AgentLink::foundNothing, this, &Redialer::foundNothing);
    connect(link, &AgentLink::failed, this, [this, link](const Error &error) { attemptFailed(link, error); });
    connect(link, &AgentLink::ended, this, [this, link] {
        attemptFailed(link, {Error::Kind::Stalled, tr("The agent did not start in the container.")});
    });
    if (m_persists)
        m_next.start(longestPause);
}

void Redialer::drop(AgentLink *link)
{
    m_attempts.removeOne(link);
    link->disconnect(this);
    link->deleteLater();
}

void Redialer::attemptFailed(AgentLink *link, const Error &error)
{
    const bool wasNewest = link == m_attempts.last();
    drop(link);
    if (m_persists && wasNewest)
        m_next.start(pauseAfter(error));
    if (m_persists && !error.isTransient() && !m_recovery)
        m_recovery = awaitRecovery(m_cluster, error, this)->then([this](const Result<Done> &) { dialNow(); });
    emit failed(error);
}

// A refusal may pass by itself too, as that of a hotel's login page does. LoginGate keeps a rejected password from
// being sent again, and a login plugin that has failed is not run again unasked.
std::chrono::milliseconds Redialer::pauseAfter(const Error &error)
{
    if (!error.isTransient())
        return m_backoff.next();
    if (error.kind == Error::Kind::Server)
        return longestPause;
    return std::clamp<std::chrono::milliseconds>(std::chrono::milliseconds(m_sinceLoss.elapsed() / 10), 50ms,
                                                 longestPause);
}

} // namespace Podhatch
