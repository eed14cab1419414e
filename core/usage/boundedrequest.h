#pragma once

#include "core/cluster/cluster.h"

namespace Podhatch {

// A GET, on the I/O thread, that the API server passes on to a service which may hang or send without end. It fails
// with an error of the kind Server after `patience` of silence, or once the answer passes `mostMebibytes`.
Job<QByteArray> *requestWithinBounds(const ClusterPtr &cluster, const QByteArray &target, std::chrono::seconds patience,
                                     int mostMebibytes, QObject *owner);

// Whether the cluster itself was not reached or did not take the login, so that no other service would answer either.
bool concernsWholeCluster(const Error &error);

} // namespace Podhatch
