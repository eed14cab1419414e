#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/page/servicepath.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Each gateway reports on the route in a list of conditions of its own.
QList<Condition> conditionsFromGateway(const QJsonValue &route, const QJsonValue &parent)
{
    const QJsonObject holder{{u"metadata"_s, route[u"metadata"]}, {u"status"_s, parent}};
    return conditionsOf(holder, {ConditionMeaning::wanted(u"Accepted", Health::Bad),
                                 ConditionMeaning::wanted(u"ResolvedRefs", Health::Bad)});
}

Verdict judgeHttpRoute(const Observed &route)
{
    Verdict verdict;
    for (const QJsonValue parent : route.status[u"parents"].toArray()) {
        const Observed view{route.json, {}, {}, conditionsFromGateway(route.json, parent)};
        if (const std::optional<Verdict> trouble = view.worstCondition())
            return *trouble;
        const Condition accepted = view.condition(u"Accepted");
        if (accepted.isStale)
            return awaitingController();
        if (accepted.isTrue())
            verdict = {Health::Good};
    }
    return verdict;
}

PageSpan linkToGatewayPart(const PageDraft &page, const QJsonValue &reference, const QString &group,
                           const QString &kind)
{
    const QString ownGroup = reference[u"group"].toString(group);
    QJsonObject named = reference.toObject();
    named.insert(u"kind", reference[u"kind"].toString(kind));
    named.insert(u"apiVersion", ownGroup.isEmpty() ? u"v1"_s : QString(ownGroup + "/v1"_L1));
    return page.linkToReference(named);
}

void addGateways(PageDraft &page)
{
    PageSection section{.title = Tr::tr("Gateways"), .whenEmpty = Tr::tr("It names none, so it gets no traffic.")};
    for (const QJsonValue wanted : page.spec[u"parentRefs"].toArray()) {
        PageFact fact{.value = {linkToGatewayPart(page, wanted, u"gateway.networking.k8s.io"_s, u"Gateway"_s)},
                      .health = Health::Done,
                      .aside = Tr::tr("has not answered")};
        for (const QJsonValue parent : page.status[u"parents"].toArray()) {
            const QJsonValue given = parent[u"parentRef"];
            if (given[u"name"] != wanted[u"name"] || given[u"sectionName"] != wanted[u"sectionName"]
                || given[u"namespace"].toString(page.namespaceName)
                       != wanted[u"namespace"].toString(page.namespaceName))
                continue;
            const Condition accepted =
                Observed{{}, {}, {}, conditionsFromGateway(page.object, parent)}.condition(u"Accepted");
            if (accepted.health != Health::Unknown) {
                fact.health = accepted.health;
                fact.aside = accepted.isTrue() ? Tr::tr("accepts it") : Tr::tr("refuses it");
            }
        }
        section.facts.append(fact);
    }
    page.add(section);
}

QString matchesOfRule(const QJsonValue &rule)
{
    QStringList matches;
    for (const QJsonValue match : rule[u"matches"].toArray()) {
        const QString text = u"%1 %2"_s.arg(match[u"method"].toString(), match[u"path"][u"value"].toString(u"/"_s));
        const bool isNarrower = match[u"headers"].isArray() || match[u"queryParams"].isArray();
        matches.append(isNarrower ? Tr::tr("%1, some requests").arg(text.trimmed()) : text.trimmed());
    }
    return matches.isEmpty() ? u"/"_s : matches.join(", "_L1);
}

void writeHttpRoutePage(PageDraft &page)
{
    page.summary.add(Tr::tr("Hosts"), listText(page.spec[u"hostnames"]));
    addGateways(page);
    for (const QJsonValue rule : page.spec[u"rules"].toArray()) {
        if (page.report.sections.size() > ObjectReport::mostFacts)
            return;
        PageSection card{.title = matchesOfRule(rule), .whenEmpty = Tr::tr("It has no backend."), .isCard = true};
        for (const QJsonValue backend : rule[u"backendRefs"].toArray()) {
            Lookup service = page.nearby(u"Service", backend[u"name"].toString());
            service.namespaceName = backend[u"namespace"].toString(page.namespaceName);
            const PageSpan link = linkToGatewayPart(page, backend, {}, u"Service"_s);
            if (backend[u"weight"] == 0)
                card.facts.append({.value = {link}, .health = Health::Done, .aside = Tr::tr("weight 0")});
            else if (backend[u"kind"].toString(u"Service"_s) == "Service"_L1 && backend[u"group"].toString().isEmpty())
                addPathToService(page, card, service, backend[u"port"]);
            else
                card.addPhrase({}, {link});
        }
        for (const QJsonValue filter : rule[u"filters"].toArray())
            card.add(Tr::tr("Filter"), filter[u"type"].toString());
        page.add(card);
    }
}

} // namespace

KindDescription describeHttpRoute()
{
    return {
        .group = u"gateway.networking.k8s.io",
        .kind = u"HTTPRoute",
        .judge = judgeHttpRoute,
        .page = writeHttpRoutePage,
    };
}

} // namespace Podhatch
