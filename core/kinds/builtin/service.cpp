#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/builtin/loadbalancer.h"
#include "core/kinds/page/servicepath.h"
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

void writeServicePage(PageDraft &page)
{
    const QJsonArray ports = page.spec[u"ports"].toArray();
    const QString address = page.spec[u"clusterIP"].toString();
    const bool hasSelector = !page.spec[u"selector"].toObject().isEmpty();
    page.summary.add(Tr::tr("Type"), page.spec[u"type"].toString());
    page.summary.add(Tr::tr("Address"), address == "None"_L1 ? Tr::tr("None (headless)") : address);
    page.summary.add(Tr::tr("Outside"), outsideAddresses(page.status));
    page.summary.add(Tr::tr("Outside"), listText(page.spec[u"externalIPs"]));
    for (const QJsonValue port : ports) {
        Phrase parts{PageSpan::plain(servicePortText(port))};
        if (port[u"nodePort"].isDouble())
            parts << PageSpan::quiet(Tr::tr("%1 on nodes").arg(port[u"nodePort"].toInt()));
        if (hasSelector && port[u"protocol"].toString(u"TCP"_s) == "TCP"_L1)
            parts << PageSpan::linked(Tr::tr("Forward"), {PageLink::Action::Forward, scalarText(port[u"port"])});
        page.summary.addPhrase(Tr::tr("Port"), joined(parts));
    }
    PageSection path{.title = Tr::tr("Where its traffic goes"), .isCard = true};
    addPathBelowService(page, path, page.object, ports, 0);
    page.add(path);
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
        .page = writeServicePage,
        .likelyAction = PageLink::Action::Forward,
    };
}

} // namespace Podhatch
