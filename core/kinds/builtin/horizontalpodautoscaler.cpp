#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/page/pagedraft.h"
#include "core/kinds/quantity.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Verdict judgeAutoscaler(const Observed &autoscaler)
{
    if (const std::optional<Verdict> lag = autoscaler.lag())
        return *lag;
    if (const std::optional<Verdict> trouble = autoscaler.worstCondition())
        return *trouble;
    const Condition active = autoscaler.condition(u"ScalingActive");
    return active.health == Health::Done ? verdictFrom(active) : Verdict{active.health};
}

// A metric of the type "ContainerResource" keeps its fields in "containerResource".
QJsonValue bodyOfMetric(const QJsonValue &metric)
{
    const QString type = metric[u"type"].toString();
    return metric[QString(type.left(1).toLower() + type.mid(1))];
}

QString titleOfMetric(const QJsonValue &metric)
{
    const QJsonValue body = bodyOfMetric(metric);
    const QString name = body[u"name"].toString(body[u"metric"][u"name"].toString());
    const QString place = body[u"container"].toString(body[u"describedObject"][u"name"].toString());
    return place.isEmpty() ? name : Tr::tr("%1 of %2").arg(name, place);
}

PageFact metricFact(const QJsonValue &metric, const QJsonArray &readings)
{
    const QJsonValue target = bodyOfMetric(metric)[u"target"];
    const QHash<QString, QString> fields{{u"Utilization"_s, u"averageUtilization"_s},
                                         {u"AverageValue"_s, u"averageValue"_s}};
    const QString field = fields.value(target[u"type"].toString(), u"value"_s);
    const QString unit = target[u"type"] == "Utilization"_L1 ? u"%"_s : QString();
    const QString wanted = scalarText(target[field]);
    QString current;
    for (const QJsonValue reading : readings) {
        if (reading[u"type"] == metric[u"type"] && titleOfMetric(reading) == titleOfMetric(metric)
            && bodyOfMetric(reading)[u"metric"] == bodyOfMetric(metric)[u"metric"] && current.isEmpty())
            current = scalarText(bodyOfMetric(reading)[u"current"][field]);
    }
    PageFact fact{.value = {PageSpan::plain(titleOfMetric(metric))},
                  .aside = Tr::tr("not known, target %1").arg(QString(wanted + unit))};
    const std::optional<double> now = parseQuantity(current);
    const double goal = parseQuantity(wanted).value_or(0);
    if (now && goal > 0) {
        if (unit.isEmpty() && bodyOfMetric(metric)[u"name"] == "memory"_L1)
            current = formatBytes(*now);
        fact.aside = Tr::tr("%1, target %2").arg(QString(current + unit), QString(wanted + unit));
        fact.fill = *now / goal;
        fact.health = *now > goal ? Health::Waiting : Health::Unknown;
    }
    return fact;
}

void writeAutoscalerPage(PageDraft &page)
{
    const PageSpan workload = page.linkToReference(page.spec[u"scaleTargetRef"]);
    page.summary.addPhrase(Tr::tr("Scales"), {workload});
    page.summary.add(
        Tr::tr("Range"),
        Tr::tr("%L1 to %L2").arg(page.spec[u"minReplicas"].toInt(1)).arg(page.spec[u"maxReplicas"].toInt()));
    if (const int current = page.status[u"currentReplicas"].toInt(); current > 0)
        page.summary.add(Tr::tr("Replicas"),
                         Tr::tr("%L1 now, %L2 wanted").arg(current).arg(page.status[u"desiredReplicas"].toInt()));
    page.summary.add(Tr::tr("Last scaled"), agoText(page.status[u"lastScaleTime"]));
    if (workload.link)
        page.suggest(Tr::tr("Go to %1").arg(workload.text), *workload.link);

    PageSection targets{.title = Tr::tr("Targets"), .whenEmpty = Tr::tr("It names none.")};
    for (const QJsonValue metric : page.spec[u"metrics"].toArray()) {
        if (targets.facts.size() <= ObjectReport::mostFacts)
            targets.facts.append(metricFact(metric, page.status[u"currentMetrics"].toArray()));
    }
    // The first version of the API knows only this target.
    if (const QJsonValue share = page.spec[u"targetCPUUtilizationPercentage"]; share.isDouble()) {
        const auto metricWith = [](const QString &part, const QJsonValue &value) {
            const QJsonObject amount{{u"type"_s, u"Utilization"_s}, {u"averageUtilization"_s, value}};
            return QJsonObject{{u"type"_s, u"Resource"_s},
                               {u"resource"_s, QJsonObject{{u"name"_s, u"cpu"_s}, {part, amount}}}};
        };
        QJsonArray readings;
        readings.append(metricWith(u"current"_s, page.status[u"currentCPUUtilizationPercentage"]));
        targets.facts.append(metricFact(metricWith(u"target"_s, share), readings));
    }
    page.add(targets);
}

} // namespace

KindDescription describeHorizontalPodAutoscaler()
{
    // An autoscaler rests when its workload is scaled to zero, and at its minimum when there is little to do.
    return {
        .group = u"autoscaling",
        .kind = u"HorizontalPodAutoscaler",
        .judge = judgeAutoscaler,
        .meanings =
            {ConditionMeaning::wanted(u"AbleToScale", Health::Bad),
             {u"ScalingActive", Health::Good, Health::Bad, Health::Unknown, {{u"ScalingDisabled", Health::Done}}},
             {u"ScalingLimited",
              Health::Waiting,
              Health::Good,
              Health::Unknown,
              {{u"TooFewReplicas", Health::Done}, {u"ScaleDownLimit", Health::Done}}}},
        .page = writeAutoscalerPage,
    };
}

} // namespace Podhatch
