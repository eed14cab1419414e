#pragma once

#include "core/base/result.h"

class QObject;
class QSslSocket;
class QTcpSocket;

namespace Podhatch {

// A socket on which TLS can start, for the connection that `socket` has. It takes that one's place, under its parent.
//
// Qt can neither add TLS to a QTcpSocket nor run it inside other TLS. In those cases the bytes are carried over a
// private pair of sockets, which no other program can reach.
Result<QSslSocket *> readyForTls(QTcpSocket *socket);

// Carries bytes both ways between two sockets, which become children of `bridge`.
void joinSockets(QTcpSocket *one, QTcpSocket *other, QObject *bridge);

} // namespace Podhatch
