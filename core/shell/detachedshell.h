#pragma once

#include "core/shell/shellrecord.h"

// What can be done with a lasting shell without attaching to it. A shell that turns out to be gone loses its record.
namespace Podhatch {

struct DetachedState
{
    enum class Phase { Idle, Busy, Exited, Gone };

    Phase phase;
    QString text; // The program that runs, if that is known, or why it is gone. Printable.
};

Job<DetachedState> *inspectDetachedShell(const ClusterPtr &cluster, const ShellRecord &shell,
                                         const QString &recordFolder, QObject *owner);
// Says whether it was still there.
Job<bool> *endDetachedShell(const ClusterPtr &cluster, const ShellRecord &shell, const QString &recordFolder,
                            QObject *owner);

} // namespace Podhatch
