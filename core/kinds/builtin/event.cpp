#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/page/pagedraft.h"

namespace Podhatch {

namespace {

Health healthOfEvent(QStringView type)
{
    if (type == u"Warning")
        return Health::Waiting;
    return type == u"Normal" ? Health::Good : Health::Unknown;
}

Verdict judgeEvent(const Observed &event)
{
    return {healthOfEvent(event.json[u"type"].toString())};
}

Health judgeEventRow(const KindDescription::Cells &cell)
{
    return healthOfEvent(cell(u"Type"));
}

// The later API group has other names for the same fields.
void writeEventPage(PageDraft &page)
{
    const auto either = [&page](QStringView name, QStringView laterName) {
        return page.object.contains(name) ? page.object[name] : page.object[laterName];
    };
    const QJsonValue series = page.object[u"series"];
    page.summary.addPhrase(Tr::tr("About"), {page.linkToReference(either(u"involvedObject", u"regarding"))});
    page.summary.add(Tr::tr("Type"), page.object[u"type"].toString());
    page.summary.add(Tr::tr("Reason"), page.object[u"reason"].toString());
    page.summary.add(Tr::tr("Message"), either(u"message", u"note").toString());
    page.summary.add(Tr::tr("Count"),
                     scalarText(series.isObject() ? series[u"count"] : either(u"count", u"deprecatedCount")));
    page.summary.add(Tr::tr("Last seen"),
                     agoText(series.isObject() ? series[u"lastObservedTime"]
                                               : either(u"lastTimestamp", u"deprecatedLastTimestamp")));
    page.summary.add(Tr::tr("From"), page.object[u"source"][u"component"].toString(
                                         either(u"reportingComponent", u"reportingController").toString()));
}

} // namespace

KindDescription describeEvent()
{
    return {
        .group = u"",
        .kind = u"Event",
        .judge = judgeEvent,
        .judgeRow = judgeEventRow,
        .page = writeEventPage,
    };
}

// The same objects, as a later API group serves them.
KindDescription describeNewerEvent()
{
    KindDescription event = describeEvent();
    event.group = u"events.k8s.io";
    return event;
}

} // namespace Podhatch
