#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/builtin/loadbalancer.h"
#include "core/kinds/podselection.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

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

// Any pod with the labels answers, whoever owns it.
PodSelection podsBehindService(const QJsonObject &service)
{
    return {.labelSelector = selectorText(service[u"spec"][u"selector"].toObject())};
}

} // namespace

KindDescription describeService()
{
    return {
        .group = u"",
        .kind = u"Service",
        .standsForPod = true,
        .shortName = u"svc",
        .judge = judgeService,
        .meanings = {ConditionMeaning::unwanted(u"LoadBalancerPortsError")},
        .pods = podsBehindService,
    };
}

} // namespace Podhatch
