#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/podselection.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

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

// A CronJob has no selector, but every pod of its Jobs has this label.
PodSelection podsOfCronJob(const QJsonObject &)
{
    return {.labelSelector = u"job-name"_s, .areOwned = true, .between = ResourceKind::jobs()};
}

} // namespace

KindDescription describeCronJob()
{
    return {
        .group = u"batch",
        .kind = u"CronJob",
        .standsForPod = true,
        .shortName = u"cj",
        .judge = judgeCronJob,
        .pods = podsOfCronJob,
    };
}

} // namespace Podhatch
