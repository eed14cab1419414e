#include "core/hops/programs/sshtunnel.h"

#include "core/base/tr.h"
#include "core/hops/programs/splitsocket.h"
#include "core/platform/sockets.h"

#include <QLocalSocket>
#include <QtEndian>

namespace Podhatch::Ssh {

namespace {

constexpr quint32 muxHello = 0x00000001;
constexpr quint32 muxVersion = 4;
constexpr quint32 muxNewTunnel = 0x10000008;
constexpr quint32 muxOpened = 0x80000006;

QByteArray wireNumber(quint32 number)
{
    QByteArray bytes(sizeof number, '\0');
    qToBigEndian(number, bytes.data());
    return bytes;
}

QByteArray wireString(const QByteArray &bytes)
{
    return wireNumber(quint32(bytes.size())) + bytes;
}

class TunnelRequest : public Job<QTcpSocket *>
{
public:
    TunnelRequest(SplitSocket *socket, const QString &controlPath, const Endpoint &target, QObject *owner)
        : Job(owner)
        , m_socket(socket)
        , m_control(new QLocalSocket(socket)) // The tunnel lasts as long as this connection.
    {
        socket->setParent(this);
        connect(m_control, &QLocalSocket::connected, this, [this, target] { ask(target); });
        connect(m_control, &QLocalSocket::readyRead, this, [this] { read(); });
        connect(m_control, &QLocalSocket::errorOccurred, this, [this] {
            read();
            lose();
        });
        m_control->connectToServer(controlPath);
    }

private:
    void lose() { finish(Error(Error::Kind::ConnectionLost, Tr::tr("the connection to it was lost"))); }

    void ask(const Endpoint &target)
    {
        m_control->write(wireString(wireNumber(muxHello) + wireNumber(muxVersion))
                         + wireString(wireNumber(muxNewTunnel) + wireNumber(1) + wireString({})
                                      + wireString(target.host.toUtf8()) + wireNumber(target.port)));
        m_control->flush();
        const qintptr control = m_control->socketDescriptor();
        if (m_control->bytesToWrite() > 0 || !Sockets::pass(control, m_socket->farInput())
            || !Sockets::pass(control, m_socket->farOutput()))
            lose();
        m_socket->closeFarEnds();
    }

    void read()
    {
        constexpr qint64 numberSize = sizeof(quint32);
        while (m_control->bytesAvailable() >= 2 * numberSize) {
            const QByteArray head = m_control->peek(2 * numberSize);
            const qint64 size = numberSize + qFromBigEndian<quint32>(head.constData());
            if (m_control->bytesAvailable() < size)
                return;
            m_control->skip(size);
            if (const auto type = qFromBigEndian<quint32>(head.constData() + numberSize); type == muxOpened)
                finish(m_socket);
            else if (type != muxHello)
                finish(Error(Error::Kind::Rejected, {}));
        }
    }

    SplitSocket *m_socket;
    QLocalSocket *m_control;
};

} // namespace

Job<QTcpSocket *> *openTunnel(const QString &controlPath, const Endpoint &target, QObject *owner)
{
    const Result<SplitSocket *> socket = SplitSocket::make(nullptr);
    if (!socket)
        return Job<QTcpSocket *>::finished(socket.error(), owner);
    return new TunnelRequest(*socket, controlPath, target, owner);
}

} // namespace Podhatch::Ssh
