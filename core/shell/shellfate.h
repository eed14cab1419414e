#pragma once

#include "core/shell/shellrecord.h"

// What has become of the container that a lasting shell ran in. Both jobs fail only with an error of the kind Changed.
namespace Podhatch {

// For when execs fail. It fails if the pod or the container has gone, and succeeds if that is not known.
Job<Done> *checkShellCanLive(const ClusterPtr &cluster, const ShellRecord &shell, QObject *owner);

// For when the container says that it has no such shell. It always fails.
Job<Done> *explainMissingShell(const ClusterPtr &cluster, const ShellRecord &shell, QObject *owner);

} // namespace Podhatch
