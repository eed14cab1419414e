#include "core/problems/inspection.h"

#include "core/base/tr.h"
#include "core/kinds/cellmeaning.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The name of the CronJob whose run this is or repeats, if any.
QString cronJobOf(const Inspection &inspection, const Item &job)
{
    const QString repeated = job.json[u"metadata"][u"annotations"][u"podhatch.app/rerun-of"].toString();
    const bool isRun = job.owner.kind == "CronJob.batch"_L1;
    if (const Item *run =
            isRun || repeated.isEmpty() ? &job : inspection.find(Source::Jobs, job.namespaceName, repeated))
        return run->owner.kind == "CronJob.batch"_L1 ? run->owner.name : QString();
    // The run has gone, but its name was the CronJob's and a time.
    const QString stem = repeated.section(u'-', 0, -2);
    const bool isTimed = repeated.section(u'-', -1).toLongLong() > 0;
    return isTimed && inspection.find(Source::CronJobs, job.namespaceName, stem) ? stem : QString();
}

// Jobs that do the same work: those of one CronJob, of one generated name, or a Job and those that ran it again.
ItemKey seriesOf(const Inspection &inspection, const Item &job)
{
    if (const QString cronJob = cronJobOf(inspection, job); !cronJob.isEmpty())
        return {job.namespaceName, u"cronjob/%1"_s.arg(cronJob)};
    const QJsonValue metadata = job.json[u"metadata"];
    const QString own = metadata[u"generateName"].toString(job.name);
    return {job.namespaceName, metadata[u"annotations"][u"podhatch.app/rerun-of"].toString(own)};
}

QString whyJobFailed(const Item &job, const QJsonValue &failure, const Item *pod)
{
    const int attempts = job.status()[u"failed"].toInt();
    if (failure[u"reason"] == "DeadlineExceeded"_L1)
        return Tr::tr("failed by running past its deadline of %1")
            .arg(formatAge(job.spec()[u"activeDeadlineSeconds"].toInteger()));
    if (pod) {
        const QString &ending = pod->pod().ailments.first().text;
        return attempts > 1 ? Tr::tr("%1, after %2 attempts").arg(ending, QString::number(attempts)) : ending;
    }
    if (failure[u"reason"] == "BackoffLimitExceeded"_L1)
        return Tr::tr("failed in every attempt");
    return Tr::tr("failed: %1").arg(failure[u"message"].toString(failure[u"reason"].toString()));
}

} // namespace

// Only the last run that has ended speaks for its series.
void checkJobs(Inspection &inspection)
{
    constexpr qint64 urgentFor = 86'400;
    QHash<ItemKey, const Item *> lastRuns;
    for (const Item *job : inspection.all(Source::Jobs)) {
        if (conditionIn(job->status(), u"Failed")[u"status"] != "True"_L1
            && conditionIn(job->status(), u"Complete")[u"status"] != "True"_L1)
            continue;
        if (const Item *&last = lastRuns[seriesOf(inspection, *job)];
            !last || std::tie(job->created, job->name) > std::tie(last->created, last->name))
            last = job;
    }
    QHash<QString, const Item *> lastFailedPods;
    for (const Item *pod : inspection.all(Source::Pods)) {
        if (!pod->pod().hasEnded || pod->pod().ailments.isEmpty())
            continue;
        if (const Item *&last = lastFailedPods[pod->owner.uid];
            !last || std::tie(pod->created, pod->name) > std::tie(last->created, last->name))
            last = pod;
    }

    for (const Item *job : std::as_const(lastRuns)) {
        const QJsonValue failure = conditionIn(job->status(), u"Failed");
        // A Job with a generated name is in another series than its repetition.
        const Item *repetition = lastRuns.value({job->namespaceName, job->name}, job);
        if (failure[u"status"] != "True"_L1 || repetition->created > job->created || inspection.isLeaving(*job))
            continue;
        const qint64 since = secondsAt(failure[u"lastTransitionTime"]);
        const Principal principal = inspection.principalOf(*job);
        const bool isRun = principal.item != job;
        // A CronJob may keep its failures and not its successes.
        const Item *cronJob = inspection.find(Source::CronJobs, job->namespaceName, cronJobOf(inspection, *job));
        if (cronJob
            && ((isRun && cronJob->spec()[u"suspend"].toBool())
                || secondsAt(cronJob->status()[u"lastSuccessfulTime"]) > since))
            continue;

        const Item *pod = lastFailedPods.value(job->uid);
        const QString why = whyJobFailed(*job, failure, pod);
        Problem problem{.object = principal.object,
                        .severity = inspection.hasCome(since + urgentFor) ? Problem::Severity::Warning
                                                                          : Problem::Severity::Fault,
                        .reason = u"JobFailed"_s,
                        .text = isRun ? Tr::tr("Its last run, %1, %2").arg(job->name, why) : capitalised(why),
                        .since = since};
        if (pod) {
            problem.pod = pod->name;
            problem.container = pod->pod().ailments.first().container;
        }
        if (!problem.container.isEmpty())
            problem.steps.append({Problem::Step::Action::Log, inspection.refTo(*pod), problem.container});
        problem.steps.append({Problem::Step::Action::Open, inspection.refTo(*job)});
        inspection.report(problem);
    }
}

} // namespace Podhatch
