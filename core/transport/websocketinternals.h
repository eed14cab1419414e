#pragma once

#include "core/base/result.h"

class QObject;
class QTcpSocket;

// All that Podhatch needs of QWebSocket and that Qt does not promise. `transporttest` fails if a new Qt changes it.
namespace Podhatch::WebSocketInternals {

// QWebSocket ignores the request's peerVerifyName, and gives up when a frame pauses halfway for 5 s, as it does behind
// a full consumer. Its socket and that timer are reachable only as children, once open() has been called.
//
// This lifts the timer's limit and returns the socket. If either is missing, the connection must not be used.
Result<QTcpSocket *> takeControl(const QObject &webSocket, bool isEncrypted);

// The HTTP status with which an upgrade was refused, which Qt gives only inside its text. It is 101 if the server
// agreed but its answer was not usable, and 0 if the text does not say.
int refusalStatus(const QString &errorString);

} // namespace Podhatch::WebSocketInternals
