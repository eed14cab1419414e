// An HTTP proxy that is spoken to over TLS.

#include "core/base/tr.h"
#include "core/hops/leg.h"
#include "core/hops/socketbridge.h"
#include "core/hops/tls.h"

#include <QSslSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// It ends at the hop itself, with the connection encrypted.
class TlsLeg : public Leg
{
public:
    TlsLeg(const Plan &plan, QObject *owner)
        : Leg(plan, owner)
    {
        begin(Step::ProxyTls, Tr::tr("no TLS handshake"));
        connectToHop(Socket::ForTls, [this](QTcpSocket *socket) {
            if (const Result<QSslSocket *> ready = readyForTls(socket))
                encrypt(*ready);
            else
                fail(Step::ProxyTls, unreachable(ready.error().message));
        });
    }

private:
    void encrypt(QSslSocket *socket)
    {
        TlsSettings tls;
        tls.extraAuthorities = hop().authorities;
        tls.insecure = hop().isUnverified;
        const Endpoint &address = hop().server.address;
        const TlsPeer peer{TlsPeer::Role::Proxy, address.text(), address.host};
        superviseHandshake(socket, tls, peer, this)->then([this, socket](const Result<Done> &handshake) {
            if (!handshake) {
                fail(Step::ProxyTls, handshake.error());
                return;
            }
            report(Step::ProxyTls, Verdict::Passed, describe(socket->peerCertificate()));
            finish(socket);
        });
        if (socket->state() == QAbstractSocket::ConnectedState)
            socket->startClientEncryption();
        else
            fail(Step::ProxyTls, handshakeError(peer, socket->errorString()));
    }
};

Leg *startHttpsLeg(const Leg::Plan &plan, QObject *owner)
{
    Leg::Plan overTls = plan;
    overTls.reachHop = [plan](Leg::Socket, QObject *asker) { return new TlsLeg(plan, asker); };
    return HopKind::named(u"http"_s)->start(overTls, owner);
}

} // namespace

HopKind httpsHop()
{
    return {.scheme = u"https"_s,
            .defaultPort = 443,
            .steps = {Finding::Step::ProxyTls, Finding::Step::ProxyLogin, Finding::Step::Tunnel},
            .start = startHttpsLeg,
            .namesItsLogins = true};
}

} // namespace Podhatch
