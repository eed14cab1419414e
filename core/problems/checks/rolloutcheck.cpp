#include "core/problems/inspection.h"

#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Deployments that are in trouble though no pod says why. The other workloads keep no deadline, so their rollouts are
// stuck only when a pod is, which checkPods() reports.
void checkRollouts(Inspection &inspection)
{
    using Action = Problem::Step::Action;
    constexpr qint64 timeToRecover = 600;
    for (const Item *deployment : inspection.all(Source::Deployments)) {
        const QJsonValue status = deployment->status();
        const int wanted = deployment->spec()[u"replicas"].toInt(1);
        if (wanted == 0 || deployment->spec()[u"paused"].toBool() || inspection.hasCauseFor(*deployment)
            || inspection.isLeaving(*deployment))
            continue;
        const RolloutFacts rollout = inspection.rolloutOf(*deployment);
        const QJsonValue condition = conditionIn(status, rollout.isOverdue ? u"Progressing" : u"Available");
        const qint64 since = secondsAt(condition[u"lastTransitionTime"]);
        if (!rollout.isOverdue
            && (condition[u"status"] != "False"_L1 || rollout.isUnderWay || !inspection.hasCome(since + timeToRecover)))
            continue;

        const ObjectRef object = inspection.refTo(*deployment);
        const int available = status[u"availableReplicas"].toInt();
        Problem problem{.object = object,
                        .severity =
                            rollout.isOverdue || available == 0 ? Problem::Severity::Fault : Problem::Severity::Warning,
                        .reason = u"Unavailable"_s,
                        .text = Tr::tr("Only %1 of %2 pods are available").arg(available).arg(wanted),
                        .since = since,
                        .steps = {{Action::Pods, object}}};
        if (rollout.isOverdue) {
            problem.reason = u"RolloutStuck"_s;
            problem.text = Tr::tr("Its rollout is stuck past its deadline, with %1 of %2 pods updated and %3 available")
                               .arg(status[u"updatedReplicas"].toInt())
                               .arg(wanted)
                               .arg(available);
            if (rollout.canUndo)
                problem.steps.prepend({Action::RollBack, object});
        }
        inspection.report(problem);
    }
}

} // namespace Podhatch
