#include "core/kinds/kinddescription.h"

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

} // namespace

KindDescription describeEvent()
{
    return {
        .group = u"",
        .kind = u"Event",
        .judge = judgeEvent,
        .judgeRow = judgeEventRow,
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
