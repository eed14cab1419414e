#include "core/transport/spdysocket.h"

#include "core/base/text.h"
#include "core/hops/tls.h"

#include <QPointer>
#include <QSslSocket>

namespace Podhatch {

SpdySocket::SpdySocket(std::shared_ptr<Transport> transport, const HttpRequest &request, const QString &protocol,
                       QObject *owner)
    : Duplex(owner)
    , m_transport(std::move(transport))
    , m_silence([this] { end(tr("nothing has come for %1 s").arg(m_silence.patience().count())); })
{
    m_ping.setInterval(std::min<std::chrono::seconds>(std::chrono::seconds(5), m_transport->options().route.timeout));
    m_ping.callOnTimeout(this, [this] {
        if (m_pacer.allowsPing() && !m_isPaused)
            emit pingDue();
    });
    m_transport->openSocket({}, this)->then([this, request, protocol](const Result<QTcpSocket *> &socket) {
        if (socket)
            ask(*socket, request, protocol);
        else
            emit closed(socket.error());
    });
}

SpdySocket::~SpdySocket()
{
    if (m_socket)
        m_socket->disconnect(this);
}

void SpdySocket::ask(QTcpSocket *socket, const HttpRequest &request, const QString &protocol)
{
    m_socket = socket;
    socket->setParent(this);
    socket->setReadBufferSize(2 * maximumMessage);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(socket, &QTcpSocket::readyRead, this, &SpdySocket::read);
    connect(socket, &QTcpSocket::disconnected, this, &SpdySocket::read, Qt::QueuedConnection);
    connect(socket, &QTcpSocket::bytesWritten, this, &SpdySocket::flush);
    if (auto *secure = qobject_cast<QSslSocket *>(socket))
        connect(secure, &QSslSocket::encryptedBytesWritten, this, &SpdySocket::flush);

    const QUrl server = m_transport->options().server;
    QByteArray head = "POST " + server.path(QUrl::FullyEncoded).toLatin1() + request.target + " HTTP/1.1\r\n";
    const Headers own{{"Host", server.adjusted(QUrl::RemoveUserInfo).authority(QUrl::FullyEncoded).toLatin1()},
                      {"User-Agent", "podhatch/" PODHATCH_VERSION},
                      {"Content-Length", "0"},
                      {"Connection", "Upgrade"},
                      {"Upgrade", "SPDY/3.1"},
                      {"X-Stream-Protocol-Version", protocol.toLatin1()}};
    for (auto [name, value] : own + m_transport->options().headers + request.headers)
        head += name + ": " + value.replace('\r', ' ').replace('\n', ' ') + "\r\n";
    socket->write(head + "\r\n");
    heard();
}

void SpdySocket::read()
{
    if (m_hasEnded)
        return;
    const QPointer<SpdySocket> alive = this;
    while (!m_head && (m_head = HttpHead::take(*m_socket))) {
        if (m_head->status() / 100 == 1 && m_head->status() != 101 && ++m_interimAnswers <= HttpHead::maximumInterim)
            m_head.reset();
    }
    if (!m_isOpen && m_head && m_head->status() == 101) {
        m_protocol = prefix.toString() + QString::fromLatin1(m_head->values("x-stream-protocol-version").value(0));
        m_isOpen = true;
        m_ping.start();
        emit opened();
        if (alive)
            flush();
    }
    while (alive && m_isOpen && !m_isPaused && !m_hasEnded && m_socket->bytesAvailable() > 0) {
        const QByteArray bytes = m_socket->read(maximumMessage);
        m_pacer.received(bytes.size());
        heard();
        emit received(bytes);
    }
    if (!alive || (m_isOpen && m_isPaused))
        return;
    if (m_head && !m_isOpen)
        readRefusal();
    else if (m_socket->state() != QAbstractSocket::ConnectedState)
        end(tr("the server closed it"));
    else if (!m_head && m_socket->bytesAvailable() >= HttpHead::maximumSize)
        end(tr("the server did not answer in HTTP"));
}

void SpdySocket::heard()
{
    m_silence.start(m_transport->options().route.timeout * 3);
}

void SpdySocket::readRefusal()
{
    const QByteArray bytes = m_socket->peek(HttpHead::maximumSize);
    const std::optional<HttpHead::Body> body = m_head->bodyIn(bytes);
    if (!body && bytes.size() < HttpHead::maximumSize && m_socket->state() == QAbstractSocket::ConnectedState)
        return;
    m_hasEnded = true;
    emit refused(m_head->status(), body ? body->content : bytes);
}

void SpdySocket::send(const QByteArray &message)
{
    m_queue.enqueue(message);
    flush();
}

void SpdySocket::flush()
{
    while (m_isOpen && !m_hasEnded && !m_queue.isEmpty() && m_socket->state() == QAbstractSocket::ConnectedState
           && backlogOf(m_socket) < maximumMessage) {
        const QByteArray message = m_queue.dequeue();
        m_socket->write(message);
        // Answers to pings wait behind an upload, so the server taking our data counts as life too.
        if (message.size() > 4096 && !m_isPaused)
            heard();
        emit sent(message);
    }
}

void SpdySocket::setPaused(bool paused)
{
    if (std::exchange(m_isPaused, paused) == paused || !m_isOpen)
        return;
    if (paused) {
        m_silence.stop();
    } else {
        heard();
        QMetaObject::invokeMethod(this, &SpdySocket::read, Qt::QueuedConnection);
    }
}

void SpdySocket::end(const QString &reason)
{
    if (std::exchange(m_hasEnded, true))
        return;
    m_ping.stop();
    const Transport::Options &options = m_transport->options();
    emit closed({Error::Kind::ConnectionLost,
                 sentence(tr("The connection to %1 (%2) was lost: %3")
                              .arg(Endpoint::of(options.server).text(), options.route.summary(), reason))});
}

} // namespace Podhatch
