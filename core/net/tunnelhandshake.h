#pragma once

#include "core/base/job.h"
#include "core/net/proxyserver.h"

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
    QString detail;      // The proxy's own words, made printable.
    QStringList schemes; // Login schemes that it offered.
    bool loginAccepted = false;
};

// Asks the proxy at the other end of `socket` for a tunnel, by CONNECT or SOCKS5, with the login if
// `proxy` has one. The proxy resolves the target's name. The job fails if the connection does.
Job<TunnelAnswer> *requestTunnel(QTcpSocket *socket, const ProxyServer &proxy, const Endpoint &target, QObject *owner);

} // namespace Podhatch
