#include "core/kinds/rules.h"

#include "core/base/tr.h"

#include <QJsonArray>

namespace Podhatch {

namespace {

Verdict judgeJob(const Observed &job)
{
    if (const std::optional<Verdict> trouble = job.worstCondition())
        return *trouble;
    if (job.condition(u"Complete").isTrue() || job.condition(u"SuccessCriteriaMet").isTrue())
        return {Health::Done, Tr::tr("It has finished.")};
    if (job.spec[u"suspend"].toBool())
        return {Health::Done, Tr::tr("It is suspended.")};
    if (job.spec[u"parallelism"] == 0)
        return {Health::Done, Tr::tr("It is meant to have no pods.")};
    // Servers before 1.24 do not count the ready pods.
    if (job.status[u"ready"].toInt(job.status[u"active"].toInt()) > 0)
        return {Health::Good};
    const int failed = job.status[u"failed"].toInt();
    return {Health::Waiting, failed > 0 ? Tr::tr("It is being tried again. Pods that have failed: %1.").arg(failed)
                                        : Tr::tr("None of its pods is ready yet.")};
}

Verdict judgeCronJob(const Observed &cronJob)
{
    if (cronJob.spec[u"suspend"].toBool())
        return {Health::Done, Tr::tr("It is suspended.")};
    const QString scheduled = cronJob.status[u"lastScheduleTime"].toString();
    if (scheduled.isEmpty())
        return {};
    // The server writes times in UTC to the second, so they compare as text.
    if (cronJob.status[u"lastSuccessfulTime"].toString() >= scheduled)
        return {Health::Good};
    if (!cronJob.status[u"active"].toArray().isEmpty())
        return {Health::Unknown, Tr::tr("A run is under way.")};
    return {Health::Waiting, Tr::tr("Its last run did not succeed.")};
}

} // namespace

QList<KindRule> jobRules()
{
    return {{u"batch",
             u"Job",
             judgeJob,
             {ConditionMeaning::unwanted(u"Failed"),
              ConditionMeaning::unwanted(u"FailureTarget"),
              {u"Complete", Health::Done, Health::Unknown},
              {u"SuccessCriteriaMet", Health::Done, Health::Unknown},
              {u"Suspended", Health::Done, Health::Good}}},
            {u"batch", u"CronJob", judgeCronJob}};
}

} // namespace Podhatch
