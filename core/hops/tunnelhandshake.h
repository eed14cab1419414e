#pragma once

#include "core/base/job.h"
#include "core/hops/proxylogin.h"
#include "core/route/proxyserver.h"

class QTcpSocket;

namespace Podhatch {

// What a proxy said when asked for a tunnel.
struct TunnelAnswer
{
    enum class Outcome {
        Open,
        LoginWanted, // None was sent, or the one sent was rejected.
        Forbidden,   // By the proxy's rules.
        TargetUnreachable,
        NotUnderstood, // It speaks another protocol.
    };

    Outcome outcome = Outcome::Open;
    QString detail; // The proxy's own words, made printable.
    QList<Challenge> challenges;
    bool loginAccepted = false;
    bool mayAskAgain = false; // On the same connection.
};

// These ask the proxy at the other end of `socket` for a tunnel. It resolves the target's name. The job
// fails if the connection does.
Job<TunnelAnswer> *requestHttpTunnel(QTcpSocket *socket, const ProxyServer &proxy, const Endpoint &target,
                                     const QByteArray &authorization, QObject *owner);
// With the login, if `proxy` has one.
Job<TunnelAnswer> *requestSocksTunnel(QTcpSocket *socket, const ProxyServer &proxy, const Endpoint &target,
                                      QObject *owner);

} // namespace Podhatch
