#pragma once

#include "app/cli/invocation/invocation.h"

// The operands of cp, sync, ls and mount.
namespace Podhatch {

QList<Flag> placeFlags(); // For each command that calls Invocation::place().
QString placesHelp();

// What [NAMESPACE/]pvc/NAME or node/NAME stands for, unless a pod comes first.
std::optional<ObjectRef> claimOrNodeNamed(const ClusterPtr &cluster, const QString &namespaceName,
                                          const QByteArray &name);

} // namespace Podhatch
