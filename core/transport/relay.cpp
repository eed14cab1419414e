#include "core/transport/relay.h"

#include "core/base/text.h"
#include "core/hops/httphead.h"
#include "core/hops/leg.h"
#include "core/hops/tls.h"
#include "core/platform/sockets.h"

#include <QSslSocket>
#include <QTimer>
#include <QUrl>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qint64 bufferLimit = qint64(256) << 10;
// Handing on each piece of a large download by itself would wake every later stage, which costs more than its bytes.
constexpr qint64 pieceOfBulk = qint64(16) << 10;
constexpr qint64 enoughGathered = qint64(192) << 10;
constexpr std::chrono::milliseconds longestGathering(2);
constexpr auto secretHeader = "Podhatch-Secret";
constexpr auto tagHeader = "Podhatch-Tag";

// Qt's HTTP socket holds a small write back until the last is acknowledged, which Linux delays by 40 ms.
void acknowledgeSmallWrite(const QTcpSocket &socket)
{
    if (socket.bytesAvailable() < 16'384)
        Sockets::acknowledgeAtOnce(socket.socketDescriptor());
}

// readAll() grows its result step by step. This copies once, and not at all if the socket holds one piece.
QByteArray takeAvailable(QTcpSocket &socket)
{
    return socket.read(socket.bytesAvailable());
}

} // namespace

class Relay::Tunnel : public QObject
{
public:
    Tunnel(QTcpSocket *caller, Relay *relay)
        : QObject(&relay->m_server)
        , m_relay(relay)
        , m_caller(caller)
    {
        caller->setParent(this);
        caller->setReadBufferSize(bufferLimit);
        caller->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        // What the kernel holds here would delay Ctrl-C, and make an upload look further on than it is.
        caller->setSocketOption(QAbstractSocket::SendBufferSizeSocketOption, int(bufferLimit));
        caller->setSocketOption(QAbstractSocket::ReceiveBufferSizeSocketOption, int(bufferLimit));
        connect(caller, &QTcpSocket::readyRead, this, [this] {
            acknowledgeSmallWrite(*m_caller);
            m_admitted ? pump() : admit();
        });
        connect(caller, &QTcpSocket::bytesWritten, this, [this] { pump(); });
        connect(caller, &QTcpSocket::disconnected, this, &QObject::deleteLater);
        m_gathering.setSingleShot(true);
        m_gathering.setTimerType(Qt::PreciseTimer);
        m_gathering.callOnTimeout(this, [this] { pump(); });
        QTimer::singleShot(10'000, this, [this] {
            if (!m_admitted)
                deleteLater();
        });
    }

    ~Tunnel() override
    {
        for (QObject *child : children())
            child->disconnect(this);
    }

    static QList<Tunnel *> tagged(const Relay &relay, const QByteArray &tag)
    {
        QList<Tunnel *> tunnels;
        for (QObject *child : relay.m_server.children()) {
            if (auto *tunnel = dynamic_cast<Tunnel *>(child); tunnel && tunnel->m_admitted && tunnel->m_tag == tag)
                tunnels.append(tunnel);
        }
        return tunnels;
    }

    void setPaused(bool paused)
    {
        m_paused = paused;
        pump();
    }

    // Not another byte passes.
    void close()
    {
        m_isClosed = true;
        deleteLater();
    }

private:
    void refuse(const QByteArray &status)
    {
        disconnect(m_caller, &QTcpSocket::readyRead, this, nullptr);
        m_caller->write("HTTP/1.1 " + status + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        m_caller->disconnectFromHost();
    }

    bool asksForDestination(const HttpHead &head) const
    {
        // Qt leaves out the brackets of an IPv6 address, and in some versions the address itself.
        const Endpoint &destination = m_relay->m_destination;
        const QStringList words = QString::fromLatin1(head.firstLine).split(u' ');
        const QString host = words.value(1).section(u':', 0, -2).remove(u'[').remove(u']');
        return words.value(0) == "CONNECT"_L1 && words.value(1).section(u':', -1).toUShort() == destination.port
            && (host.compare(destination.host, Qt::CaseInsensitive) == 0
                || (host.isEmpty() && destination.host.contains(u':')));
    }

    void admit()
    {
        const std::optional<HttpHead> head = HttpHead::take(*m_caller);
        if (!head) {
            if (m_caller->bytesAvailable() >= HttpHead::maximumSize)
                refuse("431 Request Header Fields Too Large");
            return;
        }
        if (!isSameSecret(head->values(secretHeader).value(0), m_relay->m_secret) || !asksForDestination(*head)) {
            refuse("403 Forbidden");
            return;
        }
        m_admitted = true;
        m_tag = head->values(tagHeader).value(0);
        m_headersToInsert = m_relay->m_insertedHeaders;
        m_relay->m_dial(m_tag, this)->then([this](const Result<QTcpSocket *> &socket) {
            if (socket) {
                open(*socket);
            } else {
                emit m_relay->dialFailed(m_tag, socket.error());
                refuse("502 Bad Gateway");
            }
        });
    }

    void open(QTcpSocket *server)
    {
        m_server = server;
        server->setParent(this);
        server->setReadBufferSize(bufferLimit);
        connect(server, &QTcpSocket::readyRead, this, [this] { pump(); });
        connect(server, &QTcpSocket::bytesWritten, this, [this] { pump(); });
        connect(
            server, &QTcpSocket::disconnected, this, [this] { pump(); }, Qt::QueuedConnection);
        if (auto *secure = qobject_cast<QSslSocket *>(server))
            connect(secure, &QSslSocket::encryptedBytesWritten, this, [this] { pump(); });
        Leg::onLateFailure(server, this, [this](const Error &error) {
            emit m_relay->tunnelFailed(m_tag, error);
            close();
        });
        m_caller->write("HTTP/1.1 200 OK\r\n\r\n");
        emit m_relay->tunnelOpened(m_tag);
        pump();
    }

    void pump()
    {
        if (m_isClosed || !m_server || m_caller->state() != QAbstractSocket::ConnectedState)
            return;
        const bool serverIsUp = m_server->state() == QAbstractSocket::ConnectedState;
        if (serverIsUp && !m_headersToInsert.isEmpty() && m_caller->canReadLine())
            m_server->write(m_caller->readLine() + std::exchange(m_headersToInsert, {}));
        if (serverIsUp && m_headersToInsert.isEmpty() && backlogOf(m_server) < bufferLimit
            && m_caller->bytesAvailable() > 0)
            m_server->write(takeAvailable(*m_caller));
        const qint64 arrived = m_server->bytesAvailable();
        const bool gathers = serverIsUp && m_gathering.isActive() && arrived < enoughGathered;
        if (!m_paused && !gathers && arrived > 0 && backlogOf(m_caller) < bufferLimit) {
            m_caller->write(takeAvailable(*m_server));
            if (arrived >= pieceOfBulk)
                m_gathering.start(longestGathering);
        }
        // The caller hears of the end only after the last byte.
        if (!serverIsUp && m_server->bytesAvailable() == 0)
            m_caller->disconnectFromHost();
    }

    Relay *m_relay;
    QTcpSocket *m_caller;
    QTcpSocket *m_server = nullptr;
    QByteArray m_tag;
    QByteArray m_headersToInsert;
    QTimer m_gathering;
    bool m_admitted = false;
    bool m_paused = false;
    bool m_isClosed = false;
};

Relay::Relay(Endpoint destination, Dial dial, QObject *parent)
    : QObject(parent)
    , m_destination(std::move(destination))
    , m_dial(std::move(dial))
    , m_secret(randomToken(32))
    , m_server([this](qintptr descriptor) { accept(descriptor); }, [] { return true; })
{
    // Qt reaches an IPv6 address only through a proxy that has one too.
    if (!m_destination.host.contains(u':') || !m_server.listen(QHostAddress::LocalHostIPv6))
        m_server.listen(QHostAddress::LocalHost);
}

void Relay::accept(qintptr descriptor)
{
    auto *caller = new QTcpSocket;
    caller->setSocketDescriptor(descriptor);
    new Tunnel(caller, this);
}

QNetworkProxy Relay::proxy(const QByteArray &tag) const
{
    QNetworkProxy proxy(QNetworkProxy::HttpProxy, m_server.serverAddress().toString(), m_server.serverPort());
    // Without the caching capability, plain HTTP is tunnelled too.
    proxy.setCapabilities(QNetworkProxy::TunnelingCapability | QNetworkProxy::HostNameLookupCapability);
    proxy.setRawHeader(secretHeader, m_secret);
    proxy.setRawHeader(tagHeader, tag);
    return proxy;
}

void Relay::setPaused(const QByteArray &tag, bool paused)
{
    for (Tunnel *tunnel : Tunnel::tagged(*this, tag))
        tunnel->setPaused(paused);
}

void Relay::closeTunnels(const QByteArray &tag)
{
    for (Tunnel *tunnel : Tunnel::tagged(*this, tag))
        tunnel->close();
}

} // namespace Podhatch
