#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/builtin/workload.h"
#include "core/kinds/cellmeaning.h"
#include "core/kinds/cronschedule.h"
#include "core/kinds/page/podsections.h"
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

PageFact nextRunFact(const PageDraft &page)
{
    PageFact fact{Tr::tr("Next run")};
    if (page.spec[u"suspend"].toBool()) {
        fact.value = {PageSpan::plain(Tr::tr("None while it is suspended"))};
        return fact;
    }
    const Result<CronSchedule> schedule =
        CronSchedule::parse(page.spec[u"schedule"].toString(), page.spec[u"timeZone"].toString());
    if (!schedule) {
        fact.value = {PageSpan::plain(Tr::tr("Not known. %1").arg(schedule.error().message), Health::Waiting)};
        return fact;
    }
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const QString last =
        page.status[u"lastScheduleTime"].toString(page.object[u"metadata"][u"creationTimestamp"].toString());
    const std::optional<QDateTime> next = schedule->nextAfter(now, QDateTime::fromString(last, Qt::ISODate));
    if (!next) {
        fact.value = {PageSpan::plain(Tr::tr("None in the next five years"), Health::Waiting)};
        return fact;
    }
    const QString clock = next->toString(u"yyyy-MM-dd HH:mm"_s);
    fact.value = {PageSpan::plain(Tr::tr("in %1").arg(formatAge(now.secsTo(*next))))};
    fact.detail = schedule->namesItsZone() ? u"%1 %2"_s.arg(clock, QString::fromUtf8(schedule->zone().id()))
                                           : Tr::tr("%1, if the cluster keeps UTC").arg(clock);
    return fact;
}

QString outcomeOfRun(Health health, const QJsonObject &job)
{
    if (health == Health::Bad)
        return Tr::tr("failed");
    if (health != Health::Done)
        return Tr::tr("under way");
    return job[u"spec"][u"suspend"].toBool() ? Tr::tr("suspended") : Tr::tr("finished");
}

// Returns the names of its Jobs, the latest first.
QStringList addRuns(PageDraft &page)
{
    PageSection runs{.title = Tr::tr("Runs"), .whenEmpty = Tr::tr("It keeps no Jobs.")};
    const Found *found = page.find(page.nearby(u"Job"), runs);
    QList<QJsonObject> jobs = found ? found->objects : QList<QJsonObject>();
    jobs.removeIf([&page](const QJsonObject &job) { return !isOwnedBy(job, page.uid); });
    std::ranges::sort(jobs, std::greater(),
                      [](const QJsonObject &job) { return job[u"metadata"][u"creationTimestamp"].toString(); });
    QStringList names;
    for (const QJsonObject &job : std::as_const(jobs)) {
        const Health health = KindDescription::of(ResourceKind::jobs()).verdictOn(job).health;
        const PageSpan link = page.linkTo(ResourceKind::jobs(), job);
        runs.facts.append(
            {.value = {link},
             .health = health,
             .aside = u"%1 · %2"_s.arg(outcomeOfRun(health, job), ageOf(job[u"metadata"][u"creationTimestamp"]))});
        if (names.isEmpty() && health == Health::Bad) {
            page.suggest(Tr::tr("Go to the last run"), *link.link);
            page.troubledParts.append(job);
        }
        names.append(nameOf(job));
    }
    page.shorten(runs, 6);
    page.add(runs);
    return names;
}

void writeCronJobPage(PageDraft &page)
{
    addImages(page, page.spec[u"jobTemplate"][u"spec"][u"template"]);
    PageSection schedule{.title = Tr::tr("Schedule"), .aside = page.spec[u"schedule"].toString(), .isCard = true};
    const QString last = agoText(page.status[u"lastScheduleTime"]);
    schedule.facts.append(nextRunFact(page));
    schedule.add(Tr::tr("Last run"), last.isEmpty() ? Tr::tr("Never") : last);
    schedule.add(Tr::tr("Succeeded"), agoText(page.status[u"lastSuccessfulTime"]));
    schedule.add(Tr::tr("Overlap"), page.spec[u"concurrencyPolicy"].toString());
    page.add(schedule);

    const QStringList jobs = addRuns(page).mid(0, 10);
    if (jobs.isEmpty())
        return;
    PageSection pods{.title = Tr::tr("Pods"), .whenEmpty = Tr::tr("It has no pods.")};
    if (const Found *found = page.find({.kind = ResourceKind::pods(),
                                        .namespaceName = page.namespaceName,
                                        .labelSelector = u"job-name in (%1)"_s.arg(jobs.join(u','))},
                                       pods))
        listPods(page, pods, found->objects);
    page.add(pods);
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
        .page = writeCronJobPage,
        .likelyAction = PageLink::Action::Logs,
    };
}

} // namespace Podhatch
