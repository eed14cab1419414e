#include "core/kinds/page/servicepath.h"

#include "core/base/tr.h"
#include "core/kinds/page/podsections.h"
#include "core/kinds/podselection.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype mostPodsOnPath = 5;

void breakPath(PageDraft &page, PageSection &section, const QString &step, const QString &trouble, int depth)
{
    section.facts.append({.value = {PageSpan::plain(step, Health::Bad)}, .health = Health::Bad, .depth = depth});
    page.complain(Health::Bad, Tr::tr("Traffic does not get through"), trouble);
}

bool hasPortNamed(const QJsonObject &pod, const QJsonValue &name)
{
    for (const char16_t *list : {u"containers", u"initContainers"}) {
        for (const QJsonValue container : pod[u"spec"][QStringView(list)].toArray()) {
            for (const QJsonValue port : container[u"ports"].toArray()) {
                if (port[u"name"] == name)
                    return true;
            }
        }
    }
    return false;
}

// A service without a selector has the addresses that someone has written for it.
void addEndpoints(PageDraft &page, PageSection &section, const QJsonObject &service, int depth)
{
    const QString space = service[u"metadata"][u"namespace"].toString();
    const Found *slices = page.find({.kind = wellKnownKind(u"EndpointSlice"),
                                     .namespaceName = space,
                                     .labelSelector = "kubernetes.io/service-name="_L1 + nameOf(service)},
                                    section);
    if (!slices)
        return;
    QStringList ready;
    for (const QJsonObject &slice : slices->objects) {
        for (const QJsonValue endpoint : slice[u"endpoints"].toArray()) {
            if (endpoint[u"conditions"][u"ready"].toBool(true))
                ready.append(listText(endpoint[u"addresses"]));
        }
    }
    if (slices->objects.isEmpty()) { // Not every cluster mirrors the older kind.
        const Found *older = page.find({wellKnownKind(u"Endpoints"), space, nameOf(service)}, section);
        if (!older)
            return;
        const QJsonObject endpoints = older->objects.value(0);
        for (const QJsonValue subset : endpoints[u"subsets"].toArray()) {
            for (const QJsonValue address : subset[u"addresses"].toArray())
                ready.append(address[u"ip"].toString());
        }
    }
    if (ready.isEmpty())
        breakPath(page, section, Tr::tr("No endpoints"),
                  Tr::tr("The service %1 has no selector, and no ready endpoints.").arg(nameOf(service)), depth);
    else
        section.facts.append({.value = {PageSpan::plain(ready.join(", "_L1))},
                              .health = Health::Done,
                              .aside = Tr::tr("endpoints"),
                              .depth = depth});
}

void addPodsOnPath(PageDraft &page, PageSection &section, QList<QJsonObject> pods, int depth)
{
    std::stable_partition(pods.begin(), pods.end(), std::not_fn(isReadyPod));
    for (const QJsonObject &pod : pods.mid(0, mostPodsOnPath)) {
        section.facts.append(podFact(page, pod));
        section.facts.last().depth = depth;
    }
    if (pods.size() > mostPodsOnPath)
        section.facts.append(
            {.value = {PageSpan::quiet(Tr::tr("and %L1 more").arg(pods.size() - mostPodsOnPath))}, .depth = depth});
}

} // namespace

void addPathBelowService(PageDraft &page, PageSection &section, const QJsonObject &service, const QJsonArray &ports,
                         int depth)
{
    const QJsonValue spec = service[u"spec"];
    const QString name = nameOf(service);
    if (spec[u"type"] == "ExternalName"_L1) {
        section.facts.append({.value = {PageSpan::plain(spec[u"externalName"].toString())},
                              .health = Health::Done,
                              .aside = Tr::tr("outside the cluster"),
                              .depth = depth});
        return;
    }
    const QString selector = selectorText(spec[u"selector"].toObject());
    if (selector.isEmpty()) {
        addEndpoints(page, section, service, depth);
        return;
    }
    const Found *found = page.find({.kind = ResourceKind::pods(),
                                    .namespaceName = service[u"metadata"][u"namespace"].toString(),
                                    .labelSelector = selector,
                                    .fieldSelector = u"status.phase!=Succeeded,status.phase!=Failed"_s},
                                   section);
    if (!found)
        return;
    const QList<QJsonObject> &pods = found->objects;
    if (pods.isEmpty() && !found->isPartial) {
        breakPath(page, section, Tr::tr("No pod has the labels %1").arg(selector),
                  Tr::tr("The service %1 selects %2, and no pod has those labels.").arg(name, selector), depth);
        return;
    }

    const auto ready = std::ranges::count_if(pods, isReadyPod);
    Health health = ready == pods.size() && !found->isPartial ? Health::Good : Health::Waiting;
    if (ready == 0 && !found->isPartial && !spec[u"publishNotReadyAddresses"].toBool()) {
        health = Health::Bad;
        page.complain(health, Tr::tr("Traffic does not get through"),
                      Tr::tr("None of the pods behind the service %1 is ready.").arg(name));
        followUnwellPods(page, pods);
    }
    section.facts.append({.value = {PageSpan::plain(selector)},
                          .health = health,
                          .aside = Tr::tr("%L1 of %L2 ready").arg(ready).arg(pods.size()),
                          .depth = depth});
    for (const QJsonValue port : ports) {
        const QJsonValue target = port[u"targetPort"];
        if (target.isString() && !found->isPartial
            && std::ranges::none_of(pods, [&target](const QJsonObject &pod) { return hasPortNamed(pod, target); }))
            breakPath(page, section, Tr::tr("No pod has a port named %1").arg(target.toString()),
                      Tr::tr("The service %1 sends to the port named %2, and none of its pods has such a port.")
                          .arg(name, target.toString()),
                      depth + 1);
    }
    addPodsOnPath(page, section, pods, depth + 1);
}

void addPathToService(PageDraft &page, PageSection &section, const Lookup &service, const QJsonValue &port)
{
    if (service.name.isEmpty())
        return;
    PageSpan link = page.linkTo(service);
    link.text = "service/"_L1 + service.name;
    const Found *found = page.find(service, section);
    if (found && found->objects.isEmpty()) {
        breakPath(page, section, Tr::tr("%1 does not exist").arg(link.text),
                  Tr::tr("The service %1 does not exist.").arg(service.name), 0);
        return;
    }
    PageFact step{.value = {link}, .health = Health::Done, .aside = scalarText(port)};
    if (!found) {
        section.facts.append(step);
        return;
    }
    const QJsonObject &json = found->objects.first();
    QJsonArray ports;
    for (const QJsonValue each : json[u"spec"][u"ports"].toArray()) {
        if (each[u"port"] == port || (port.isString() && each[u"name"] == port))
            ports.append(each);
    }
    if (!ports.isEmpty()) {
        step.health = Health::Good;
        step.aside = servicePortText(ports.first());
    }
    section.facts.append(step);
    if (ports.isEmpty() && json[u"spec"][u"type"] != "ExternalName"_L1) {
        breakPath(page, section, Tr::tr("It has no port %1").arg(scalarText(port)),
                  Tr::tr("The service %1 has no port %2.").arg(service.name, scalarText(port)), 1);
        page.suggest(Tr::tr("Go to %1").arg(link.text), *link.link);
        return;
    }
    addPathBelowService(page, section, json, ports, 1);
}

QString servicePortText(const QJsonValue &port)
{
    const QString number = scalarText(port[u"port"]);
    const QString target = scalarText(port[u"targetPort"]);
    const QString name = port[u"name"].toString();
    QString text = number;
    if (const QString protocol = port[u"protocol"].toString(u"TCP"_s); protocol != "TCP"_L1)
        text += u'/' + protocol;
    if (!target.isEmpty() && target != number)
        text += u" → "_s + target;
    if (!name.isEmpty() && name != target && name != number)
        text += u" (%1)"_s.arg(name);
    return text;
}

} // namespace Podhatch
