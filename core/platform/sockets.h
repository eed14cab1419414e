#pragma once

#include "core/base/result.h"

// What Qt's sockets do not offer.
namespace Podhatch::Sockets {

using Pair = std::pair<qintptr, qintptr>;

// The descriptors of two stream sockets that are connected to each other. No other program can reach them, and none
// inherits them. The caller owns both.
Result<Pair> privatePair();

void close(qintptr descriptor);
bool pass(qintptr localSocket, qintptr descriptor); // To the program at its other end.

// Whether the system says that the caller of a connection over 127.0.0.1 is neither this user nor root.
bool isFromAnotherUser(qintptr descriptor);

// Has the system end an idle connection within two minutes of its peer's going, and not within two hours.
void keepAlive(qintptr descriptor);

// Has the system acknowledge what has arrived now, instead of waiting for data to send along.
void acknowledgeAtOnce(qintptr descriptor);

} // namespace Podhatch::Sockets
