#include "core/hops/tunnelhandshake.h"

#include "core/base/tr.h"

#include <QTcpSocket>

namespace Podhatch {

TunnelHandshake::TunnelHandshake(QTcpSocket *socket, ProxyServer proxy, Endpoint target, QObject *owner)
    : Job(owner)
    , m_socket(socket)
    , m_proxy(std::move(proxy))
    , m_target(std::move(target))
{
    connect(socket, &QTcpSocket::readyRead, this, [this] { look(); });
    connect(socket, &QTcpSocket::errorOccurred, this, [this] { closed(); });
    // The other end may have spoken, or left, while the socket was being handed over.
    QMetaObject::invokeMethod(
        this, [this] { m_socket->state() == QAbstractSocket::ConnectedState ? look() : closed(); },
        Qt::QueuedConnection);
}

void TunnelHandshake::look()
{
    if (!isFinished() && m_socket->bytesAvailable() > 0)
        read();
}

void TunnelHandshake::closed()
{
    look();
    hungUp();
    finish(Error(Error::Kind::ProxyUnreachable,
                 Tr::tr("The proxy %1 closed the connection without answering the request for %2.")
                     .arg(m_proxy.address.text(), m_target.text()),
                 Tr::tr("Check the proxy's type and port.")));
}

} // namespace Podhatch
