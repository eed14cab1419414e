#include "core/kinds/rules.h"

#include "core/base/tr.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

bool hasOutsideAddress(const Observed &object)
{
    return !object.status[u"loadBalancer"][u"ingress"].toArray().isEmpty();
}

// A service does not record whether any pod answers, so only a load balancer has a health.
Verdict judgeService(const Observed &service)
{
    if (const std::optional<Verdict> trouble = service.worstCondition())
        return *trouble;
    if (service.spec[u"type"] != "LoadBalancer"_L1)
        return {};
    if (hasOutsideAddress(service))
        return {Health::Good};
    if (!service.spec[u"externalIPs"].toArray().isEmpty())
        return {};
    return {Health::Waiting, Tr::tr("Its load balancer has no address yet.")};
}

// Some controllers serve an ingress and never record an address.
Verdict judgeIngress(const Observed &ingress)
{
    return {hasOutsideAddress(ingress) ? Health::Good : Health::Unknown};
}

Verdict judgeServiceRange(const Observed &range)
{
    return range.worstCondition().value_or(Verdict{range.condition(u"Ready").health});
}

} // namespace

QList<KindRule> networkRules()
{
    return {{u"", u"Service", judgeService, {ConditionMeaning::unwanted(u"LoadBalancerPortsError")}},
            {u"networking.k8s.io", u"Ingress", judgeIngress},
            {u"networking.k8s.io", u"ServiceCIDR", judgeServiceRange, {ConditionMeaning::wanted(u"Ready")}}};
}

} // namespace Podhatch
