#include "core/api/upgrade.h"

#include "core/api/apicall.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

Upgrade::Upgrade(ClusterPtr cluster, const QByteArray &target, QStringList protocols, QObject *owner)
    : QObject(owner)
    , m_cluster(std::move(cluster))
    , m_protocols(std::move(protocols))
{
    m_request.target = target;
    m_cluster->link(this)->then([this](const Result<Link> &link) {
        if (link)
            open(*link);
        else
            emit failed(link.error());
    });
}

void Upgrade::open(const Link &link)
{
    WebSocket *socket = link.transport->openWebSocket(link.authorized(m_request), m_protocols, this);
    connect(socket, &WebSocket::closed, this, &Upgrade::failed);
    connect(socket, &WebSocket::refused, this, [this, link](int status) { explain(link, status); });
    connect(socket, &WebSocket::opened, this, [this, socket, source = link.source] {
        disconnect(socket, &WebSocket::closed, this, &Upgrade::failed);
        source->accepted();
        emit opened(socket);
    });
}

void Upgrade::explain(const Link &link, int status)
{
    (new ApiCall(m_cluster, m_request, this))->then([this, link, status](const Result<QByteArray> &plain) {
        if (!plain && !plain.error().message.contains("Upgrade request required"_L1, Qt::CaseInsensitive)) {
            emit failed(plain.error());
            return;
        }
        // The plain request got through, perhaps because it renewed the credentials.
        m_cluster->link(this)->then([this, link, status](const Result<Link> &fresh) {
            if (fresh && !fresh->credentials.provesTheSameAs(link.credentials)
                && !std::exchange(m_renewedCredentials, true)) {
                open(*fresh);
                return;
            }
            const QString server = Endpoint::of(link.transport->options().server).text();
            if (status / 100 == 3) {
                emit failed(
                    {Error::Kind::Upgrade,
                     tr("%1 answers the WebSocket upgrade with a redirect (HTTP %2), which an upgrade cannot follow.")
                         .arg(server)
                         .arg(status),
                     tr("Put the address that it redirects to in the kubeconfig.")});
            } else if (status > 400) {
                emit failed({Error::Kind::Upgrade,
                             tr("Plain requests to %1 work, but the WebSocket upgrade was refused with HTTP %2.")
                                 .arg(server)
                                 .arg(status),
                             status >= 500 ? tr(
                                 "The container may not be running, or the API server may be unable to reach its node.")
                                           : tr("A gateway or proxy may block WebSockets, or your role may lack the "
                                                "verb \"create\" on pods/exec.")});
            } else {
                emit failed({Error::Kind::Upgrade,
                             tr("Plain requests to %1 work, but the WebSocket upgrade does not: a gateway or proxy on "
                                "the way strips the Upgrade header.")
                                 .arg(server),
                             tr("Ask its administrator to pass on the Upgrade and Connection headers. Shells and file "
                                "copies need them.")});
            }
        });
    });
}

} // namespace Podhatch
