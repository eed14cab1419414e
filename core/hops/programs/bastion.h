#pragma once

#include "core/base/job.h"
#include "core/hops/finding.h"
#include "core/route/route.h"

#include <QTimer>

class QTcpSocket;

namespace Podhatch {

class SshMaster;

// The login to one SSH bastion, which every connection of every context shares. It is made when the first one needs it,
// made again if it is lost, and ended after an hour without a tunnel. It lives on the I/O thread.
class Bastion : public QObject
{
public:
    static Bastion &atEndOf(const Route &route);
    // Ahead of a request, whose deadlines must not run while the user looks for a code.
    static Job<Done> *logInAlong(const Route &route, QObject *owner);
    static void forgiveAlong(const Route &route);

    Job<Done> *logIn(QObject *owner); // After a refused or cancelled login it fails at once, until that is forgiven.
    const QList<Finding> &findings() const { return m_findings; } // Of the latest login.

    // The error has a failedStop only if the bastion has answered. The socket is the job's child until the callback
    // adopts it.
    Job<QTcpSocket *> *openTunnel(const Endpoint &next, bool isNextAHop, QObject *owner);

private:
    Bastion();
    void start();
    void logOut();

    Route m_route;
    SshMaster *m_master = nullptr;
    Waiters<Done> m_waiters;
    std::optional<Error> m_refusal;
    QList<Finding> m_findings;
    QByteArray m_lastComplaints;
    int m_tunnels = 0;
    QTimer m_idle{this};
};

} // namespace Podhatch
