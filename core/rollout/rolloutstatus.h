#pragma once

#include "core/cluster/objectref.h"

#include <functional>

namespace Podhatch {

// How far a workload's rollout is, by the rules of "kubectl rollout status".
struct RolloutStatus
{
    enum class Phase {
        Rolling,
        Complete,
        Paused,
        Stuck,    // A Deployment has passed its progress deadline.
        OnDelete, // Its own strategy leaves the replacing of pods to the user.
    };

    static RolloutStatus of(const QJsonObject &workload);
    bool operator==(const RolloutStatus &) const = default;

    Phase phase = Phase::Rolling;
    bool isDone = false;   // Nothing is left to roll out. That may hold for one that is paused too.
    bool isPaused = false; // Also if it was stuck before.
    QString line = {};     // What kubectl prints. Scripts read it, so it is never translated.
    QString detail = {};   // The same for the window. Both are printable.
    int wanted = 0;
    int updated = 0;
    int available = 0; // Of any revision.
    int old = 0;       // Pods of earlier revisions.
};

// Reports each new line, and finishes when the rollout is done. It fails if the rollout is stuck or cannot be followed,
// if the workload is deleted, or if `revision` is given and a Deployment is at another. A lost connection only delays
// it. With Following::No it finishes after the first line.
enum class Following { No, Yes };
Job<Done> *awaitRollout(const ObjectRef &workload, qint64 revision, Following following,
                        const std::function<void(const RolloutStatus &)> &report, QObject *owner);

} // namespace Podhatch
