#pragma once

#include "core/base/job.h"
#include "core/route/proxyserver.h"

class QTcpSocket;

namespace Podhatch::Ssh {

// Has a master open a tunnel, as `ssh -W` would, by the request that OpenSSH's PROTOCOL.mux describes. That spares a
// process for each connection, and unlike `ssh -W` it tells when the tunnel is open.
//
// The error is of kind Rejected if the master has answered no. The socket is the job's child until the callback adopts
// it.
Job<QTcpSocket *> *openTunnel(const QString &controlPath, const Endpoint &target, QObject *owner);

} // namespace Podhatch::Ssh
