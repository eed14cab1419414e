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

// Asks the proxy at the other end of `socket` for a tunnel, once. The proxy resolves the target's name. The job
// fails if the connection does.
class TunnelHandshake : public Job<TunnelAnswer>
{
protected:
    using Outcome = TunnelAnswer::Outcome;

    TunnelHandshake(QTcpSocket *socket, ProxyServer proxy, Endpoint target, QObject *owner);

    virtual void read() = 0;
    virtual void hungUp() {} // May still make an answer of that.

    QTcpSocket *m_socket;
    ProxyServer m_proxy;
    Endpoint m_target;

private:
    void look();
    void closed();
};

} // namespace Podhatch
