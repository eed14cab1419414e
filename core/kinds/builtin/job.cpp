#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/podselection.h"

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

} // namespace

KindDescription describeJob()
{
    return {
        .group = u"batch",
        .kind = u"Job",
        .standsForPod = true,
        .judge = judgeJob,
        .meanings = {ConditionMeaning::unwanted(u"Failed"),
                     ConditionMeaning::unwanted(u"FailureTarget"),
                     {u"Complete", Health::Done, Health::Unknown},
                     {u"SuccessCriteriaMet", Health::Done, Health::Unknown},
                     {u"Suspended", Health::Done, Health::Good}},
        .pods = PodSelection::ownedBy,
    };
}

} // namespace Podhatch
