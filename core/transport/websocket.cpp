#include "core/transport/websocket.h"

#include "core/transport/connectionwatch.h"
#include "core/transport/relay.h"
#include "core/transport/websocketinternals.h"

#include <QSslSocket>
#include <QWebSocket>
#include <QWebSocketHandshakeOptions>

using namespace Qt::StringLiterals;

namespace Podhatch {

WebSocket::WebSocket(std::shared_ptr<Transport> transport, const HttpRequest &request, const QStringList &protocols,
                     QObject *owner)
    : Duplex(owner)
    , m_transport(std::move(transport))
    , m_tag(m_transport->newTag())
    , m_watch(new ConnectionWatch(*m_transport, *m_transport->m_front, m_tag, m_transport->options().route.timeout * 3,
                                  this))
    , m_socket(new QWebSocket(m_transport->options().server.toString(QUrl::RemoveUserInfo | QUrl::RemovePath),
                              QWebSocketProtocol::VersionLatest, this))
{
    connect(m_watch, &ConnectionWatch::failed, this, &WebSocket::end);
    connect(m_socket, &QWebSocket::sslErrors, this, [this](const QList<QSslError> &errors) {
        auto *secure = qobject_cast<QSslSocket *>(m_tcp);
        if (secure && m_watch->checkCertificate(errors, secure->peerCertificateChain()))
            secure->ignoreSslErrors();
    });
    connect(m_socket, &QWebSocket::connected, this, [this] {
        m_open = true;
        m_watch->heard();
        m_ping.start();
        emit opened();
        flush();
    });
    const auto heard = [this] {
        if (!m_paused)
            m_watch->heard();
    };
    connect(m_socket, &QWebSocket::pong, this, heard);
    connect(m_socket, &QWebSocket::binaryMessageReceived, this, [this, heard](const QByteArray &message) {
        heard();
        m_pacer.received(message.size());
        emit received(message);
    });
    // Pongs wait behind an upload, so the server taking our data counts as life too.
    connect(this, &WebSocket::sent, this, [heard](const QByteArray &message) {
        if (message.size() > 4096)
            heard();
    });
    connect(m_socket, &QWebSocket::bytesWritten, this, &WebSocket::flush);
    // Queued, so that messages which arrived together with the end come out first.
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    connect(m_socket, &QWebSocket::errorOccurred, this, &WebSocket::failed, Qt::QueuedConnection);
#else
    connect(m_socket, qOverload<QAbstractSocket::SocketError>(&QWebSocket::error), this, &WebSocket::failed,
            Qt::QueuedConnection);
#endif
    connect(m_socket, &QWebSocket::disconnected, this, &WebSocket::failed, Qt::QueuedConnection);

    m_ping.setInterval(5000);
    m_ping.callOnTimeout(this, [this] {
        if (m_pacer.allowsPing() && !m_paused)
            m_socket->ping();
    });

    QNetworkRequest prepared = m_transport->prepare(request);
    QUrl url = prepared.url();
    url.setScheme(url.scheme() == "https"_L1 ? u"wss"_s : u"ws"_s);
    prepared.setUrl(url);
    QWebSocketHandshakeOptions handshake;
    handshake.setSubprotocols(protocols);
    m_socket->setProxy(m_transport->m_front->proxy(m_tag));
    m_socket->setSslConfiguration(m_transport->m_tls);
    m_socket->setMaxAllowedIncomingMessageSize(quint64(32) << 20);
    m_socket->setMaxAllowedIncomingFrameSize(quint64(32) << 20);
    m_socket->open(prepared, handshake);
    superviseSocket(url.scheme() == "wss"_L1);
}

void WebSocket::superviseSocket(bool isEncrypted)
{
    const Result<QTcpSocket *> tcp = WebSocketInternals::takeControl(*m_socket, isEncrypted);
    if (!tcp) {
        // Queued, so that the owner can connect first, and so that open()'s own error comes first if it had one.
        QMetaObject::invokeMethod(
            this,
            [this, error = tcp.error()] {
                end(error);
                m_socket->abort();
            },
            Qt::QueuedConnection);
        return;
    }
    m_tcp = *tcp;
    connect(m_tcp, &QTcpSocket::readyRead, this, [this] { m_answered = true; });
    if (auto *secure = qobject_cast<QSslSocket *>(m_tcp)) {
        secure->setPeerVerifyName(m_transport->options().tls.serverName);
        connect(m_watch, &ConnectionWatch::connectionUnusable, this,
                [this] { m_transport->m_front->closeTunnels(m_tag); });
        connect(secure, &QSslSocket::encrypted, m_watch, [this, secure] {
            if (m_watch->checkName(secure->peerCertificate()))
                m_watch->heard();
        });
    }
}

WebSocket::~WebSocket()
{
    m_socket->disconnect(this);
    m_socket->abort();
    m_transport->m_front->closeTunnels(m_tag);
}

QString WebSocket::protocol() const
{
    return m_socket->subprotocol();
}

void WebSocket::send(const QByteArray &message)
{
    Q_ASSERT(message.size() <= maximumMessage);
    m_queue.enqueue(message);
    flush();
}

void WebSocket::flush()
{
    const auto backlog = [this] {
        const auto *secure = qobject_cast<const QSslSocket *>(m_tcp);
        return m_socket->bytesToWrite() + (secure ? secure->encryptedBytesToWrite() : 0);
    };
    while (m_open && !m_ended && !m_queue.isEmpty() && backlog() < maximumMessage) {
        const QByteArray message = m_queue.dequeue();
        m_socket->sendBinaryMessage(message);
        emit sent(message);
    }
}

// QWebSocket reads whatever arrives, so the pause happens one step earlier, in the relay.
void WebSocket::setPaused(bool paused)
{
    if (std::exchange(m_paused, paused) == paused || m_ended)
        return;
    m_transport->m_front->setPaused(m_tag, paused);
    if (paused)
        m_watch->suspend();
    else
        m_watch->heard();
}

void WebSocket::failed()
{
    if (m_ended)
        return;
    if (m_open || !m_answered) {
        const QString reason = m_socket->error() == QAbstractSocket::UnknownSocketError ? tr("the server closed it")
                                                                                        : m_socket->errorString();
        end(m_watch->explain(reason, m_socket->error() == QAbstractSocket::SslHandshakeFailedError));
        return;
    }
    m_ended = true;
    m_watch->suspend();
    emit refused(WebSocketInternals::refusalStatus(m_socket->errorString()), {});
}

void WebSocket::end(const Error &error)
{
    if (std::exchange(m_ended, true))
        return;
    m_watch->suspend();
    m_ping.stop();
    emit closed(error);
}

} // namespace Podhatch
