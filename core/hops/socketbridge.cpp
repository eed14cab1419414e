#include "core/hops/socketbridge.h"

#include "core/hops/tls.h"
#include "core/platform/sockets.h"

#include <QAbstractEventDispatcher>
#include <QSslSocket>
#include <QTimer>

namespace Podhatch {

namespace {

constexpr qint64 bridgeLimit = qint64(256) << 10;

// Each end hears of the other's end only after the last byte.
void carry(QTcpSocket *from, QTcpSocket *to, QObject *bridge)
{
    const auto pump = [from, to] {
        if (to->state() != QAbstractSocket::ConnectedState)
            return;
        if (backlogOf(to) < bridgeLimit && from->bytesAvailable() > 0)
            to->write(from->readAll());
        if (from->state() != QAbstractSocket::ConnectedState && from->bytesAvailable() == 0)
            to->disconnectFromHost();
    };
    from->setParent(bridge);
    from->setReadBufferSize(bridgeLimit);
    QObject::connect(from, &QTcpSocket::readyRead, bridge, pump);
    QObject::connect(from, &QTcpSocket::disconnected, bridge, pump, Qt::QueuedConnection);
    QObject::connect(to, &QTcpSocket::bytesWritten, bridge, pump);
    if (auto *secure = qobject_cast<QSslSocket *>(to))
        QObject::connect(secure, &QSslSocket::encryptedBytesWritten, bridge, pump);
    QMetaObject::invokeMethod(bridge, pump, Qt::QueuedConnection);
}

} // namespace

void joinSockets(QTcpSocket *one, QTcpSocket *other, QObject *bridge)
{
    carry(one, other, bridge);
    carry(other, one, bridge);
}

Result<QSslSocket *> readyForTls(QTcpSocket *socket)
{
    if (auto *secure = qobject_cast<QSslSocket *>(socket); secure && secure->mode() == QSslSocket::UnencryptedMode)
        return secure;
    const Result<Sockets::Pair> pair = Sockets::privatePair();
    if (!pair)
        return pair.error();
    auto *user = new QSslSocket(socket->parent());
    user->setSocketDescriptor(pair->first);
    user->setReadBufferSize(bridgeLimit);
    auto *inner = new QTcpSocket;
    inner->setSocketDescriptor(pair->second);

    // It outlives its user for a moment, to deliver what that wrote last, as the system does for a closed socket.
    // At the latest it ends with the thread.
    auto *bridge = new QObject(QAbstractEventDispatcher::instance());
    QObject::connect(user, &QObject::destroyed, bridge,
                     [bridge] { QTimer::singleShot(std::chrono::seconds(5), bridge, &QObject::deleteLater); });
    joinSockets(inner, socket, bridge);
    return user;
}

} // namespace Podhatch
