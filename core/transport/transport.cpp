#include "core/transport/transport.h"

#include "core/base/log.h"
#include "core/base/tr.h"
#include "core/hops/dialer.h"
#include "core/hops/httphead.h"
#include "core/hops/routechoice.h"
#include "core/threads/threads.h"
#include "core/transport/connectionwatch.h"
#include "core/transport/directfetch.h"
#include "core/transport/httpreply.h"
#include "core/transport/relay.h"
#include "core/transport/spdysocket.h"
#include "core/transport/websocket.h"

#include <QNetworkAccessManager>
#include <QSslSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Qt's own support for proxies is not used here. Behind it, a socket with a bounded read buffer is told of new bytes
// only as more arrive, so a slow reader would never get the last ones.
static void encryptThrough(const QNetworkProxy &relay, const Endpoint &server, QSslSocket *socket)
{
    QByteArray request = "CONNECT " + server.text().toLatin1() + " HTTP/1.1\r\n";
    for (const QByteArray &name : relay.rawHeaderList())
        request += name + ": " + relay.rawHeader(name) + "\r\n";
    auto *opening = new QObject(socket);
    QObject::connect(socket, &QSslSocket::connected, opening, [socket, request] { socket->write(request + "\r\n"); });
    QObject::connect(socket, &QSslSocket::readyRead, opening, [socket, opening] {
        const std::optional<HttpHead> answer = HttpHead::take(*socket);
        if (!answer)
            return;
        socket->disconnect(opening);
        if (answer->status() == 200) // Otherwise the relay has said why, and hangs up.
            socket->startClientEncryption();
    });
    socket->setProxy(QNetworkProxy::NoProxy);
    socket->connectToHost(relay.hostName(), relay.port());
}

namespace {

bool repeatsAName(const Headers &headers)
{
    QSet<QByteArray> names;
    for (const auto &header : headers)
        names.insert(header.first.toLower());
    return names.size() < headers.size();
}

} // namespace

Result<Transport::Options> Transport::Options::load(const QUrl &server, const RoutePolicy &policy,
                                                    const Material &authority)
{
    const Result<QList<Route>> routes = policy.routesTo(server, fetchDirectly);
    const Result<Route> route = routes ? Result(chooseRoute(*routes)) : routes.error();
    const QString where = Endpoint::of(server).text();
    if (!route) {
        qCInfo(Log::route).noquote().nospace() << "No route to " << where << ": " << Log::brief(route.error());
        return route.error();
    }
    qCInfo(Log::route).noquote().nospace() << "To " << where << ": " << route->summary() << ". " << route->reason;
    const Result<QList<QSslCertificate>> authorities =
        loadCertificates(server.scheme() == "https"_L1 ? authority : Material());
    if (!authorities)
        return authorities.error();
    Options options;
    options.server = server;
    options.route = *route;
    options.tls.authorities = *authorities;
    options.tls.extraAuthorities = route->inspectionAuthorities();
    return options;
}

std::shared_ptr<Transport> Transport::create(const Options &options)
{
    return {new Transport(options), DeleteLater()};
}

Transport::Transport(Options options)
    : m_options(std::move(options))
    , m_tls(m_options.tls.configuration())
{
    const Endpoint server = Endpoint::of(m_options.server);
    m_relay = new Relay(
        server,
        [this, server](const QByteArray &tag, QObject *owner) {
            return new Dialer(m_options.route, server, m_observers.value(tag), owner);
        },
        this);
    m_front = m_relay;

    // Qt keeps one value for each header name, and impersonating two groups needs two. Qt then speaks
    // plain HTTP to a second relay, which adds the headers and does the TLS.
    if (repeatsAName(m_options.headers)) {
        m_front = new Relay(
            server, [this](const QByteArray &, QObject *owner) { return openSocket({}, owner); }, this);
        QByteArray lines;
        for (const auto &[name, value] : std::as_const(m_options.headers))
            lines += name + ": " + value + "\r\n";
        m_front->insertHeaders(lines);
    }
}

HttpReply *Transport::send(const HttpRequest &request, QObject *owner)
{
    return new HttpReply(shared_from_this(), request, owner);
}

Duplex *Transport::openSpdy(const HttpRequest &request, const QString &protocol, QObject *owner)
{
    return new SpdySocket(shared_from_this(), request, protocol, owner);
}

Duplex *Transport::openWebSocket(const HttpRequest &request, const QStringList &protocols, QObject *owner)
{
    return new WebSocket(shared_from_this(), request, protocols, owner);
}

Job<QTcpSocket *> *Transport::openSocket(const FindingObserver &observer, QObject *owner)
{
    const Endpoint server = Endpoint::of(m_options.server);
    if (m_options.server.scheme() != "https"_L1)
        return new Dialer(m_options.route, server, observer, owner);

    // A QSslSocket cannot run inside another, so this one goes through the relay as well.
    auto *job = new Job<QTcpSocket *>(owner);
    auto *socket = new QSslSocket(job);
    const QByteArray tag = newTag();
    const auto handshakeTime = std::make_shared<QElapsedTimer>();
    m_observers.insert(tag, [observer, handshakeTime, alive = QPointer(job)](const Finding &finding) {
        if (observer && alive)
            observer(finding);
        if (finding.verdict != Finding::Verdict::Failed)
            handshakeTime->start();
        else
            handshakeTime->invalidate();
    });
    connect(job, &QObject::destroyed, this, [this, tag] { m_observers.remove(tag); });

    const auto end = [=](const std::optional<Error> &error) {
        const bool isNews = observer && handshakeTime->isValid() && !job->isFinished();
        if (isNews && error && error->failedStop >= 0) {
            observer(Finding::ofLateFailure(*error));
        } else if (isNews) {
            observer({Finding::Step::ServerTls, error ? Finding::Verdict::Failed : Finding::Verdict::Passed,
                      error ? error->message : describe(socket->peerCertificate()), error ? error->advice : QString(),
                      std::chrono::microseconds(handshakeTime->nsecsElapsed() / 1000)});
        }
        job->finish(error ? Result<QTcpSocket *>(*error) : socket);
    };
    auto *watch = new ConnectionWatch(*this, *m_relay, tag, {}, job);
    connect(watch, &ConnectionWatch::failed, job, end);
    superviseHandshake(socket, m_options.tls, peer(), job)->then([end](const Result<Done> &handshake) {
        end(handshake ? std::nullopt : std::optional(handshake.error()));
    });
    encryptThrough(m_relay->proxy(tag), server, socket);
    return job;
}

QNetworkRequest Transport::prepare(const HttpRequest &request) const
{
    QUrl url = QUrl::fromEncoded(m_options.server.toEncoded(QUrl::RemoveUserInfo) + request.target);
    if (isBridged()) {
        url.setPort(Endpoint::of(url).port);
        url.setScheme(u"http"_s);
    }
    QNetworkRequest prepared(url);
    prepared.setSslConfiguration(m_tls);
    prepared.setPeerVerifyName(m_options.tls.serverName);
    prepared.setRawHeader("User-Agent", "podhatch/" PODHATCH_VERSION);
    for (const auto &[name, value] : isBridged() ? request.headers : m_options.headers + request.headers)
        prepared.setRawHeader(name, value);
    return prepared;
}

std::shared_ptr<Transport::Channel> Transport::freeChannel()
{
    for (const auto &channel : std::as_const(m_channels)) {
        // Qt makes six connections for HTTP/1.1, and a further request would wait for ever.
        if (channel->load < (channel->isHttp2 ? 90 : 6))
            return channel;
    }
    const std::shared_ptr<Channel> channel(new Channel{new QNetworkAccessManager, newTag()}, [](Channel *unused) {
        unused->manager->deleteLater();
        delete unused;
    });
    channel->manager->setProxy(m_front->proxy(channel->tag));
    m_channels.append(channel);
    return channel;
}

void Transport::abandon(const std::shared_ptr<Channel> &channel)
{
    const QByteArray tag = channel->tag;
    m_channels.removeOne(channel);
    emit channelJammed(tag);
}

TlsPeer Transport::peer() const
{
    const Endpoint server = Endpoint::of(m_options.server);
    return {m_options.route.isDirect() ? TlsPeer::Role::Server : TlsPeer::Role::ServerBehindProxy, server.text(),
            m_options.tls.serverName.isEmpty() ? server.host : m_options.tls.serverName,
            !m_options.tls.client.isNull()};
}

} // namespace Podhatch
