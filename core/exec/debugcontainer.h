#pragma once

#include "core/cluster/guard.h"
#include "core/kinds/pod.h"

namespace Podhatch {

constexpr QLatin1String defaultDebugImage("busybox:stable");

enum class DebugPurpose {
    Files,
    Shell, // Of use even where the target's files stay closed to it.
};

// Adds an ephemeral container that shares the target's processes and may read its files, and waits until
// it runs. Kubernetes cannot remove it again, so the user must have agreed.
//
// It asks for no more than the target has. If the files turn out to be closed to it, another is added that runs as
// the target's user, or where that cannot help, one with the capability SYS_PTRACE.
Job<Done> *addDebugContainer(const Permit &permit, const ContainerRef &target, const QString &image, QObject *owner,
                             DebugPurpose purpose = DebugPurpose::Files);

} // namespace Podhatch
