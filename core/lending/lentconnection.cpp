#include "core/lending/lentconnection.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/recovery.h"
#include "core/hops/tlsfault.h"
#include "core/lending/lentserver.h"

#include <QSslSocket>

namespace Podhatch {

namespace {

constexpr qint64 lentBufferLimit = qint64(256) << 10;

// A borrower sends a request only after the answer to the one before, as every HTTP/1.1 client in use does. So the
// first bytes after a request start its answer, and answers need no parsing.
class LentConnection : public QObject
{
public:
    LentConnection(qintptr descriptor, LentServer &server, QObject *owner)
        : QObject(owner)
        , m_server(server)
        , m_cluster(server.terms().cluster)
        , m_borrower(new QSslSocket(this))
    {
        m_borrower->setSocketDescriptor(descriptor);
        m_borrower->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        follow(m_borrower);
        connect(m_borrower, &QTcpSocket::disconnected, this, &LentConnection::windDown);
        connect(m_cluster.get(), &Cluster::marksChanged, this, [this] {
            if (m_stage == Stage::Upgraded && !m_server.allow(m_request->effect()))
                m_borrower->abort();
        });
        QTimer::singleShot(std::chrono::seconds(30), this, [this] {
            if (!m_isAdmitted)
                deleteLater();
        });
    }

    ~LentConnection() override
    {
        for (QObject *child : children())
            child->disconnect(this);
    }

private:
    enum class Stage { Connect, Head, Dialing, Body, Upgrading, Upgraded, Over };

    void follow(QTcpSocket *socket)
    {
        socket->setParent(this);
        socket->setReadBufferSize(lentBufferLimit);
        connect(socket, &QTcpSocket::readyRead, this, &LentConnection::pump);
        connect(socket, &QTcpSocket::bytesWritten, this, &LentConnection::pump);
        connect(socket, &QTcpSocket::disconnected, this, &LentConnection::pump, Qt::QueuedConnection);
        if (auto *secure = qobject_cast<QSslSocket *>(socket))
            connect(secure, &QSslSocket::encryptedBytesWritten, this, &LentConnection::pump);
    }

    static bool isUp(const QTcpSocket *socket) { return socket && socket->state() == QAbstractSocket::ConnectedState; }

    // Reading from a TLS socket may bring its next signal at once.
    void pump()
    {
        m_mustPump = true;
        if (std::exchange(m_isPumping, true))
            return;
        while (std::exchange(m_mustPump, false)) {
            if (m_upstream && isUp(m_borrower))
                passAnswer();
            if (m_stage == Stage::Connect || m_stage == Stage::Head)
                takeHead();
            else if (isUp(m_upstream) && backlogOf(m_upstream) < lentBufferLimit)
                passRequest();
        }
        m_isPumping = false;
    }

    void takeHead()
    {
        const std::optional<HttpHead> head = HttpHead::take(*m_borrower);
        if (!head) {
            if (m_borrower->bytesAvailable() >= HttpHead::maximumSize)
                refuse({Error::Kind::Rejected, Tr::tr("The request's headers are too long.")});
        } else if (m_stage == Stage::Connect) {
            openTunnel(*head);
        } else if (!isSameSecret(head->values("Authorization").value(0), "Bearer " + m_server.terms().token)) {
            refuse({Error::Kind::Forbidden, Tr::tr("The lent route takes only the token of its own kubeconfig.")});
        } else {
            m_isAdmitted = true;
            startRequest(*head);
        }
    }

    void openTunnel(const HttpHead &head)
    {
        if (!head.firstLine.toLower().startsWith("connect " + Endpoint::of(m_server.terms().server).text().toLatin1()
                                                 + ' ')) {
            refuse({Error::Kind::Forbidden, Tr::tr("The lent route leads only to its own cluster.")});
            return;
        }
        m_stage = Stage::Head;
        m_borrower->write("HTTP/1.1 200 OK\r\n\r\n");
        m_borrower->flush();
        m_borrower->setSslConfiguration(m_server.tls());
        m_borrower->startServerEncryption();
    }

    void startRequest(const HttpHead &head)
    {
        const Result<LentRequest> request =
            LentRequest::from(head, m_server.terms().server.path(QUrl::FullyEncoded).toLatin1());
        if (!request) {
            refuse(request.error());
            return;
        }
        m_request = *request;
        if (!isAllowed())
            return;
        m_stage = Stage::Dialing;
        m_cluster->link(this)->then([this](const Result<Link> &link) {
            if (!link) {
                fail(link.error());
            } else if (isUp(m_upstream) && link->transport == m_link.transport) {
                send(*link);
            } else {
                dial(*link);
            }
        });
    }

    void dial(const Link &link)
    {
        if (m_upstream) {
            m_upstream->disconnect(this);
            std::exchange(m_upstream, nullptr)->deleteLater();
        }
        m_server.openSocket(link, this)->then([this, link](const Result<QTcpSocket *> &socket) {
            if (!socket) {
                fail(m_cluster->noteFailure(socket.error()));
                return;
            }
            follow(m_upstream = *socket);
            m_upstream->setSocketOption(QAbstractSocket::LowDelayOption, 1);
            connect(m_upstream, &QTcpSocket::errorOccurred, this, [this] {
                if (TlsFault::read(m_upstream->errorString()).cause == TlsFault::Cause::ClientCertificate)
                    m_tlsRefusal = m_upstream->errorString();
            });
            noteSuccess(*m_cluster, link);
            send(link);
        });
    }

    // A login may have taken minutes, in which the context may have been marked.
    void send(const Link &link)
    {
        const Result<QByteArray> head = m_request->headFor(link);
        if (!head)
            refuse(head.error());
        if (m_stage == Stage::Over || !isAllowed())
            return;
        m_link = link;
        m_stage = Stage::Body;
        m_awaitsStatus = true;
        m_upstream->write(*head);
        pump();
    }

    void passRequest()
    {
        if (m_stage == Stage::Upgraded && m_borrower->bytesAvailable() > 0)
            m_upstream->write(m_borrower->readAll());
        if (m_stage != Stage::Body)
            return;
        const Result<QByteArray> body = m_request->takeBody(*m_borrower);
        if (!body) {
            m_stage = Stage::Over;
            m_borrower->abort();
            return;
        }
        m_upstream->write(*body);
        if (m_request->isWhole()) {
            m_stage = m_request->isUpgrade() ? Stage::Upgrading : Stage::Head;
            m_mustPump = true;
        }
    }

    void passAnswer()
    {
        constexpr QByteArrayView statusLine("HTTP/1.1 200");
        if (m_awaitsStatus && m_upstream->bytesAvailable() >= statusLine.size()) {
            m_awaitsStatus = false;
            noteStatus(m_upstream->peek(statusLine.size()).right(3).toInt());
            if (!m_upstream)
                return;
        }
        if (!m_awaitsStatus && m_upstream->bytesAvailable() > 0 && backlogOf(m_borrower) < lentBufferLimit)
            m_borrower->write(m_upstream->readAll());
        if (isUp(m_upstream) || m_stage == Stage::Dialing)
            return;
        const bool isUnanswered = std::exchange(m_awaitsStatus, false);
        // Under TLS 1.3, that comes after the handshake.
        if (isUnanswered && !m_tlsRefusal.isEmpty())
            fail(handshakeError(m_link.transport->peer(), m_tlsRefusal));
        else if (isUnanswered && m_request->effect() == LentRequest::Effect::Change)
            refuse({Error::Kind::ConnectionLost,
                    Tr::tr("The connection was lost before the server answered. The change may have been made.")});
        else if (m_upstream->bytesAvailable() == 0)
            m_borrower->disconnectFromHost();
    }

    // Bytes pass unread only after the server has agreed, or a refused upgrade would be a way around the guard.
    void noteStatus(int status)
    {
        if (status == 401 && !m_request->isForAService())
            m_link.source->rejected(m_link.credentials);
        else if (status != 401)
            m_link.source->accepted();
        if (m_stage == Stage::Upgrading && isAllowed()) // The context may have been marked meanwhile.
            m_stage = status == 101 ? Stage::Upgraded : Stage::Head;
    }

    bool isAllowed()
    {
        const Result<Done> allowed = m_server.allow(m_request->effect());
        if (!allowed)
            refuse(allowed.error());
        return bool(allowed);
    }

    void fail(const Error &error)
    {
        emit m_server.troubled(error);
        refuse(error);
    }

    // The borrower closes, once it has read this. Closing over a body that it is still sending would lose the answer.
    void refuse(const Error &error)
    {
        m_stage = Stage::Over;
        if (m_upstream) {
            m_upstream->disconnect(this);
            std::exchange(m_upstream, nullptr)->deleteLater();
        }
        if (!isUp(m_borrower))
            return;
        m_borrower->write(LentRequest::refusal(error));
        connect(m_borrower, &QTcpSocket::readyRead, this, [this] { m_borrower->readAll(); });
        m_borrower->readAll();
        QTimer::singleShot(std::chrono::seconds(5), m_borrower, [this] { m_borrower->disconnectFromHost(); });
    }

    // What the borrower has sent last to a stream is still delivered.
    void windDown()
    {
        if (std::exchange(m_stage, Stage::Over) != Stage::Upgraded || !isUp(m_upstream)
            || !m_server.allow(m_request->effect())) {
            deleteLater();
            return;
        }
        m_upstream->write(m_borrower->readAll());
        connect(m_upstream, &QTcpSocket::disconnected, this, &QObject::deleteLater);
        m_upstream->disconnectFromHost();
        QTimer::singleShot(std::chrono::seconds(10), this, &QObject::deleteLater);
    }

    LentServer &m_server;
    const ClusterPtr m_cluster;
    QSslSocket *m_borrower;
    QTcpSocket *m_upstream = nullptr;
    Link m_link;
    std::optional<LentRequest> m_request;
    QString m_tlsRefusal;
    Stage m_stage = Stage::Connect;
    bool m_isAdmitted = false;
    bool m_awaitsStatus = false;
    bool m_isPumping = false;
    bool m_mustPump = false;
};

} // namespace

void serveBorrower(qintptr descriptor, LentServer &server, QObject *owner)
{
    new LentConnection(descriptor, server, owner);
}

} // namespace Podhatch
