#pragma once

#include "core/agent/agentlink.h"
#include "core/base/backoff.h"

#include <QElapsedTimer>

namespace Podhatch {

// Tries for an AgentLink until it is destroyed. A link that has come back should be in use at once, and an attempt that
// began while it was down may hang for its whole deadline. So attempts overlap, and the first that is ready wins.
class Redialer : public QObject
{
    Q_OBJECT

public:
    using Dial = std::function<AgentLink *(QObject *parent)>;

    // Unless it `persists`, it makes one attempt at a time, and the next only when told to.
    Redialer(ClusterPtr cluster, Dial dial, bool persists, QObject *parent);

    void dialNow();

signals:
    void connected(Podhatch::AgentLink *link, const QByteArray &folder); // The receiver takes the link.
    void unfit(const QString &reason);
    void foundNothing();
    void failed(const Podhatch::Error &error); // Of one attempt.

private:
    void drop(AgentLink *link);
    void attemptFailed(AgentLink *link, const Error &error);
    std::chrono::milliseconds pauseAfter(const Error &error);

    const ClusterPtr m_cluster;
    const Dial m_dial;
    const bool m_persists;
    QList<AgentLink *> m_attempts; // Oldest first.
    QTimer m_next;
    QElapsedTimer m_sinceLoss;
    Backoff m_backoff;
    QPointer<QObject> m_recovery;
};

} // namespace Podhatch
