#include "core/base/timestamp.h"
#include "core/base/tr.h"
#include "core/kinds/cellmeaning.h"
#include "core/kinds/page/generalsections.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype mostTroubledParts = 3;

struct Happening
{
    qint64 order; // Nanoseconds since the epoch.
    qint64 revision;
    PageFact fact;
};

// The two versions of the API keep the time in different fields.
QJsonValue lastSeen(const QJsonObject &event)
{
    for (const QJsonValue &time : {event[u"series"][u"lastObservedTime"], event[u"lastTimestamp"], event[u"eventTime"],
                                   event[u"firstTimestamp"]}) {
        if (time.isString())
            return time;
    }
    return event[u"metadata"][u"creationTimestamp"];
}

Happening happeningOf(const QJsonObject &event, const PageSpan &other)
{
    const QJsonValue time = lastSeen(event);
    const qint64 count = event[u"series"][u"count"].toInteger(event[u"count"].toInteger(1));
    const bool isWarning = event[u"type"] == "Warning"_L1;
    QString reason = event[u"reason"].toString(Tr::tr("Event"));
    if (count > 1)
        reason += u" ×%L1"_s.arg(count);
    const PageFact fact{
        .label = ageOf(time),
        .value = joined({PageSpan::plain(reason, isWarning ? Health::Waiting : Health::Unknown), other}),
        .aside = isWarning ? Tr::tr("warning") : QString(),
        .detail = event[u"message"].toString().trimmed(),
        .id = event[u"metadata"][u"uid"].toString(),
    };
    return {parseTimestamp(time.toString().toLatin1()).value_or(0),
            event[u"metadata"][u"resourceVersion"].toString().toLongLong(), fact};
}

} // namespace

void addEvents(PageDraft &page)
{
    if (!page.related.isConnected)
        return;
    PageSection section{.title = Tr::tr("Events"), .whenEmpty = Tr::tr("None lately."), .hasShortLabels = true};
    QList<Happening> happenings;
    const auto collect = [&](const Lookup &lookup, bool isOfAnother) {
        const Found *found = page.find(lookup, section);
        for (const QJsonObject &event : found ? found->objects : QList<QJsonObject>())
            happenings << happeningOf(event, isOfAnother ? page.linkToReference(event[u"involvedObject"]) : PageSpan());
    };
    for (const Lookup &lookup : std::as_const(page.related.ownEvents))
        collect(lookup, false);
    for (const QJsonObject &part : page.troubledParts.mid(0, mostTroubledParts)) {
        collect({.kind = ResourceKind::events(),
                 .namespaceName = part[u"metadata"][u"namespace"].toString(),
                 .fieldSelector = "involvedObject.uid="_L1 + part[u"metadata"][u"uid"].toString()},
                true);
    }
    // Times are often whole seconds, so the order of writing decides among equals.
    std::ranges::sort(happenings, std::greater(),
                      [](const Happening &each) { return std::pair(each.order, each.revision); });
    for (const Happening &happening : std::as_const(happenings))
        section.facts.append(happening.fact);
    if (!happenings.isEmpty())
        section.aside = QString::number(happenings.size());
    page.shorten(section, 10);
    page.add(section);
}

} // namespace Podhatch
