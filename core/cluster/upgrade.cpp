#include "core/cluster/upgrade.h"

#include "core/base/log.h"
#include "core/cluster/apicall.h"
#include "core/cluster/identityadvice.h"
#include "core/cluster/recovery.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Error describeFailedUpgrade(const Link &link, int status)
{
    const QString server = Endpoint::of(link.transport->options().server).text();
    if (status / 100 == 3) {
        return {
            Error::Kind::Upgrade,
            Upgrade::tr("%1 answers the WebSocket upgrade with a redirect (HTTP %2), which an upgrade cannot follow.")
                .arg(server)
                .arg(status),
            Upgrade::tr("Put the address that it redirects to in the kubeconfig.")};
    }
    if (status > 400) {
        return {Error::Kind::Upgrade,
                Upgrade::tr("Plain requests to %1 work, but the WebSocket upgrade was refused with HTTP %2.")
                    .arg(server)
                    .arg(status),
                status >= 500 ? Upgrade::tr(
                    "The container may not be running, or the API server may be unable to reach its node.")
                              : Upgrade::tr("A gateway or proxy may block upgrades.")};
    }
    return {
        Error::Kind::Upgrade,
        Upgrade::tr("Plain requests to %1 work, but the WebSocket upgrade does not: a gateway or proxy on the way "
                    "strips the Upgrade header.")
            .arg(server),
        Upgrade::tr(
            "Ask its administrator to pass on the Upgrade and Connection headers. Shells and file copies need them.")};
}

Error upgradeError(const Link &link, int status)
{
    Error error = describeFailedUpgrade(link, status);
    error.status.code = status;
    return error;
}

} // namespace

Upgrade::Upgrade(ClusterPtr cluster, const QByteArray &target, Protocols protocols, QObject *owner)
    : QObject(owner)
    , m_cluster(std::move(cluster))
    , m_protocols(std::move(protocols))
    , m_usesSpdy(m_protocols.startsWithSpdy.value_or(m_cluster->prefersSpdy()) && !m_protocols.overSpdy.isEmpty())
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
    qCInfo(Log::http).noquote() << "Upgrading" << Log::pathOf(m_request.target) << "to"
                                << (m_usesSpdy ? "SPDY" : "a WebSocket");
    const HttpRequest request = link.authorized(m_request);
    Duplex *socket = m_usesSpdy ? link.transport->openSpdy(request, m_protocols.overSpdy, this)
                                : link.transport->openWebSocket(request, m_protocols.overWebSocket, this);
    const auto unanswered = connect(socket, &Duplex::closed, this, [this, link](const Error &error) {
        qCInfo(Log::http).noquote() << "The upgrade of" << Log::pathOf(m_request.target)
                                    << "failed:" << Log::brief(error);
        // SPDY starts nothing before it has its streams, and some gateways refuse it by hanging up.
        if (m_usesSpdy && error.kind == Error::Kind::ConnectionLost)
            refused(link, {Error::Kind::Upgrade, error.message});
        else
            emit failed(m_cluster->noteFailure(error));
    });
    connect(socket, &Duplex::refused, this, [this, link, socket](int status, const QByteArray &body) {
        qCInfo(Log::http).noquote() << "The upgrade of" << Log::pathOf(m_request.target) << "was answered with"
                                    << status;
        socket->deleteLater();
        m_usesSpdy ? explainSpdy(link, status, body) : explainWebSocket(link, status);
    });
    connect(socket, &Duplex::opened, this, [this, socket, unanswered, link] {
        disconnect(unanswered);
        link.source->accepted();
        noteSuccess(*m_cluster, link);
        if (m_firstRefusal && !m_protocols.startsWithSpdy)
            m_cluster->setPrefersSpdy(m_usesSpdy);
        m_connection = socket;
        emit opened(socket);
    });
}

// Qt hides the answer, but a plain GET of the same URL gets the same one and starts nothing.
void Upgrade::explainWebSocket(const Link &link, int status)
{
    (new ApiCall(m_cluster, m_request, this))->then([this, link, status](const Result<QByteArray> &plain) {
        if (!plain && plain.error().kind != Error::Kind::Upgrade)
            refused(link, plain.error());
        else if (status == 101 || status == 502
                 || status > 503) // The request may have got through, so it is not made again.
            emit failed({Error::Kind::ConnectionLost,
                         status == 101 ? tr("The answer to the WebSocket upgrade was damaged on the way.")
                                       : upgradeError(link, status).message,
                         tr("A gateway may be at fault. The command's outcome is unknown.")});
        else // The plain request got through, perhaps because it renewed the credentials.
            retryIfRenewed(link, upgradeError(link, status));
    });
}

void Upgrade::explainSpdy(const Link &link, int status, const QByteArray &body)
{
    const Error error = m_cluster->noteFailure(statusError(status, body));
    if (status == 401) {
        link.source->rejected(link.credentials);
        retryIfRenewed(link, error);
    } else if (error.status.reason.isEmpty() || error.kind == Error::Kind::Upgrade) {
        refused(link, upgradeError(link, status)); // A gateway has answered, or has stripped the header.
    } else {
        adviseIfAnonymous(link, error, this, [this, link](const Error &advised) { refused(link, advised); });
    }
}

void Upgrade::retryIfRenewed(const Link &link, const Error &otherwise)
{
    m_cluster->link(this)->then([this, link, otherwise](const Result<Link> &fresh) {
        if (fresh && !fresh->credentials.provesTheSameAs(link.credentials)
            && !std::exchange(m_renewedCredentials, true))
            open(*fresh);
        else
            refused(link, fresh ? otherwise : fresh.error());
    });
}

void Upgrade::refused(const Link &link, const Error &error)
{
    if (m_firstRefusal) {
        // SPDY's answer names the verb that every version asks for.
        Error overSpdy = m_usesSpdy ? error : *m_firstRefusal;
        const Error &overWebSocket = m_usesSpdy ? *m_firstRefusal : error;
        const bool isDeniedBothWays =
            overSpdy.kind == Error::Kind::Forbidden && overWebSocket.status.reason == "Forbidden"_L1;
        if (isDeniedBothWays)
            overSpdy.advice += u' '
                             + tr("A WebSocket needs \"get\" and \"create\" on pods/%1, and SPDY only \"create\".")
                                   .arg(QLatin1String(m_request.target.split('?').first().split('/').last()));
        emit failed(overSpdy.kind == Error::Kind::Upgrade ? overWebSocket : overSpdy);
    } else if (!m_protocols.overSpdy.isEmpty() && !m_protocols.isSpdyOnly
               && (error.kind == Error::Kind::Forbidden || error.kind == Error::Kind::Upgrade)) {
        m_firstRefusal = error;
        m_usesSpdy = !m_usesSpdy;
        open(link);
    } else {
        emit failed(error);
    }
}

} // namespace Podhatch
