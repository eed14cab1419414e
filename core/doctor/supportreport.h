#pragma once

#include "core/cluster/cluster.h"

#include <chrono>

// What a user sends to whoever helps them: versions, the route, the doctor's report and the recent log. It holds no
// secret. If the cluster is null or out of reach, the report says so.
namespace Podhatch {

// It never fails. Once `patience` has run out, the text has what the doctor has found so far.
Job<QString> *gatherSupportReport(const ClusterPtr &cluster, const QString &namespaceName, QObject *owner,
                                  std::chrono::milliseconds patience = std::chrono::seconds(60));

// Gathers the report, and writes it to a file that only the user can read.
Job<Done> *saveSupportReport(const ClusterPtr &cluster, const QString &namespaceName, const QString &path,
                             QObject *owner);

} // namespace Podhatch
