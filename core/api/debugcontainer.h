#pragma once

#include "core/api/pod.h"

namespace Podhatch {

constexpr QLatin1String defaultDebugImage("busybox:stable");

// Adds an ephemeral container that shares the target's processes and may read its files, and waits until
// it runs. Kubernetes cannot remove it again, so the user must have agreed.
Job<Done> *addDebugContainer(const ClusterPtr &cluster, const ContainerRef &target, const QString &image,
                             QObject *owner);

} // namespace Podhatch
