#include "core/shell/detachedshell.h"

#include "core/cluster/recovery.h"
#include "core/shell/shellfate.h"
#include "core/shell/shellprobe.h"
#include "core/shell/shellstore.h"
#include "core/threads/threads.h"

namespace Podhatch {

namespace {

// An exec also fails in a container that has gone, and then the pod says so.
template<typename T>
Result<T> unlessContainerIsGone(const Result<T> &found, T ifGone, const ShellProbe &probe, const ShellRecord &shell,
                                const Worker &worker)
{
    if (found || isAboutRoute(found.error()))
        return found;
    const Result<Done> canLive = worker.await(checkShellCanLive(probe.cluster, shell, nullptr));
    return canLive || canLive.error().kind != Error::Kind::Changed ? found : ifGone;
}

} // namespace

Job<DetachedState> *inspectDetachedShell(const ClusterPtr &cluster, const ShellRecord &shell,
                                         const QString &recordFolder, QObject *owner)
{
    using Phase = DetachedState::Phase;
    return runOnWorker<DetachedState>(owner, [=](Worker &worker) -> Result<DetachedState> {
        const ShellProbe probe{cluster, shell.hostRef(), shell.id};
        const Result<QString> program = worker.await(probe.program(nullptr));
        if (program)
            return DetachedState{program->isEmpty() ? Phase::Idle : Phase::Busy, *program};
        if (isAboutRoute(program.error()))
            return program.error();
        using Standing = ShellProbe::Standing;
        const Result<Standing> standing =
            unlessContainerIsGone(worker.await(probe.standing(nullptr)), Standing::Gone, probe, shell, worker);
        if (!standing)
            return standing.error();
        if (*standing != Standing::Gone)
            return DetachedState{*standing == Standing::Runs ? Phase::Busy : Phase::Exited, {}};
        ShellStore::forget(recordFolder, shell.id);
        return DetachedState{Phase::Gone, worker.await(explainMissingShell(cluster, shell, nullptr)).error().text()};
    });
}

Job<bool> *endDetachedShell(const ClusterPtr &cluster, const ShellRecord &shell, const QString &recordFolder,
                            QObject *owner)
{
    return runOnWorker<bool>(owner, [=](Worker &worker) {
        const ShellProbe probe{cluster, shell.hostRef(), shell.id};
        Result<bool> wasThere =
            unlessContainerIsGone(worker.await(probe.endKept(nullptr)), false, probe, shell, worker);
        if (wasThere)
            ShellStore::forget(recordFolder, shell.id);
        return wasThere;
    });
}

} // namespace Podhatch
