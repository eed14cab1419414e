#include "core/problems/inspection.h"

#include "core/base/tr.h"
#include "core/problems/plainwords.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// These controllers keep no condition for it, so an event must tell, and the counts that it still holds.
bool lacksPods(const Item &workload)
{
    const QJsonValue status = workload.status();
    if (workload.source == Source::StatefulSets)
        return status[u"replicas"].toInt() < workload.spec()[u"replicas"].toInt(1);
    if (workload.source == Source::DaemonSets)
        return status[u"currentNumberScheduled"].toInt() < status[u"desiredNumberScheduled"].toInt();
    return status[u"active"].toInt() == 0 && !workload.spec()[u"suspend"].toBool()
        && conditionIn(status, u"Complete")[u"status"] != "True"_L1
        && conditionIn(status, u"Failed")[u"status"] != "True"_L1;
}

} // namespace

// A quota, a policy or a missing service account refuses the pods, so there are none to look at.
void checkPodCreation(Inspection &inspection)
{
    constexpr qint64 timeToRetry = 10;                // A new namespace has no service account for a moment.
    QHash<QString, std::pair<qint64, Problem>> found; // The newest of a CronJob's Jobs speaks for it.
    const auto note = [&](const Item &workload, const QString &message, qint64 since) {
        if (inspection.isLeaving(workload) || !inspection.hasCome(std::max(since, workload.created) + timeToRetry))
            return;
        Problem problem{.object = inspection.principalOf(workload).object,
                        .severity = Problem::Severity::Fault,
                        .reason = u"CannotCreatePods"_s,
                        .text = Tr::tr("Cannot create pods: %1").arg(whyNotCreated(message)),
                        .since = since};
        if (const RolloutFacts rollout = inspection.rolloutOf(workload); rollout.canUndo && rollout.isUnderWay)
            problem.steps = {{Problem::Step::Action::Open, problem.object},
                             {Problem::Step::Action::RollBack, problem.object}};
        if (auto &entry = found[problem.key()]; workload.created >= entry.first)
            entry = {workload.created, problem};
    };
    for (const Source source : {Source::Deployments, Source::ReplicaSets, Source::ReplicationControllers}) {
        for (const Item *workload : inspection.all(source)) {
            const QJsonValue failure = conditionIn(workload->status(), u"ReplicaFailure");
            if (failure[u"status"] == "True"_L1 && failure[u"reason"] != "FailedDelete"_L1
                && workload->spec()[u"replicas"] != 0)
                note(*workload, failure[u"message"].toString(), secondsAt(failure[u"lastTransitionTime"]));
        }
    }
    for (const Source source : {Source::StatefulSets, Source::DaemonSets, Source::Jobs}) {
        for (const Item *workload : inspection.all(source)) {
            if (const WarningFacts *event = inspection.warningOn(*workload, u"FailedCreate");
                event && lacksPods(*workload))
                note(*workload, event->message, 0);
        }
    }
    for (const auto &[created, problem] : std::as_const(found)) {
        inspection.noteCauseFor(problem.object);
        inspection.report(problem);
    }
}

} // namespace Podhatch
