#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/builtin/workload.h"
#include "core/kinds/cellmeaning.h"
#include "core/kinds/page/podsections.h"
#include "core/kinds/podselection.h"

#include <QDateTime>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Verdict judgeJob(const Observed &job)
{
    if (const Condition failed = job.condition(u"Failed"); failed.health == Health::Bad)
        return verdictFrom(failed);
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

void writeJobPage(PageDraft &page)
{
    const auto time = [&page](QStringView name) {
        return QDateTime::fromString(page.status[name].toString(), Qt::ISODate);
    };
    addImages(page, page.spec[u"template"]);
    page.summary.add(Tr::tr("Started"), agoText(page.status[u"startTime"]));
    if (time(u"startTime").isValid() && time(u"completionTime").isValid())
        page.summary.add(Tr::tr("Took"), formatAge(time(u"startTime").secsTo(time(u"completionTime"))));

    PageSection progress{Tr::tr("Progress")};
    // Without a number of completions, one success is enough, and there may be more.
    const int succeeded = page.status[u"succeeded"].toInt();
    progress.facts << progressFact(Tr::tr("Succeeded"), succeeded,
                                   page.spec[u"completions"].toInt(std::max(succeeded, 1)));
    if (const int active = page.status[u"active"].toInt(); active > 0)
        progress.add(Tr::tr("Running"), QString::number(active));
    if (const int failed = page.status[u"failed"].toInt(); failed > 0)
        progress.add(Tr::tr("Failed"),
                     Tr::tr("%L1 (retries allowed: %L2)").arg(failed).arg(page.spec[u"backoffLimit"].toInt(6)));
    page.add(progress);
    if (page.report.health == Health::Bad)
        page.report.headline = Tr::tr("It has failed");
    addOwnPods(page);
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
        .page = writeJobPage,
        .likelyAction = PageLink::Action::Logs,
    };
}

} // namespace Podhatch
