#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/builtin/loadbalancer.h"
#include "core/kinds/page/servicepath.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Some controllers serve an ingress and never record an address.
Verdict judgeIngress(const Observed &ingress)
{
    return {hasOutsideAddress(ingress) ? Health::Good : Health::Unknown};
}

void addIngressPath(PageDraft &page, const QString &title, const QJsonValue &backend)
{
    if (page.report.sections.size() > ObjectReport::mostFacts)
        return;
    PageSection card{.title = title, .isCard = true};
    const QJsonValue port = backend[u"service"][u"port"];
    if (const QJsonValue other = backend[u"resource"]; other.isObject())
        card.add({}, u"%1/%2"_s.arg(other[u"kind"].toString().toLower(), other[u"name"].toString()));
    else
        addPathToService(page, card, page.nearby(u"Service", backend[u"service"][u"name"].toString()),
                         port[u"name"].isString() ? port[u"name"] : port[u"number"]);
    page.add(card);
}

void addIngressCertificates(PageDraft &page)
{
    PageSection section{Tr::tr("TLS")};
    for (const QJsonValue entry : page.spec[u"tls"].toArray()) {
        Lookup secret = page.nearby(u"Secret", entry[u"secretName"].toString());
        secret.form = Lookup::Form::Metadata;
        PageFact fact{.value = {page.linkTo(secret)}, .detail = listText(entry[u"hosts"])};
        if (secret.name.isEmpty()) {
            fact.value = {PageSpan::plain(Tr::tr("The controller's own certificate"))};
        } else if (const Found *found = page.find(secret, section); found && found->objects.isEmpty()) {
            const QString trouble = Tr::tr("The secret %1 does not exist.").arg(secret.name);
            fact.value = {PageSpan::plain(trouble, Health::Waiting)};
            page.complain(Health::Waiting, Tr::tr("A certificate is missing"), trouble);
        }
        section.facts.append(fact);
    }
    page.add(section);
}

void writeIngressPage(PageDraft &page)
{
    const QString addresses = outsideAddresses(page.status);
    page.summary.addPhrase(Tr::tr("Class"), {page.linkTo(u"IngressClass", page.spec[u"ingressClassName"].toString())});
    page.summary.add(Tr::tr("Address"), addresses.isEmpty() ? Tr::tr("No controller has recorded one") : addresses);
    for (const QJsonValue rule : page.spec[u"rules"].toArray()) {
        for (const QJsonValue path : rule[u"http"][u"paths"].toArray())
            addIngressPath(page, rule[u"host"].toString(u"*"_s) + path[u"path"].toString(u"/"_s), path[u"backend"]);
    }
    if (page.spec[u"defaultBackend"].isObject())
        addIngressPath(page, Tr::tr("All other requests"), page.spec[u"defaultBackend"]);
    if (page.report.sections.size() > ObjectReport::mostFacts)
        page.add({.whenEmpty = Tr::tr("Any further paths were not checked. They are in the YAML.")});
    addIngressCertificates(page);
}

} // namespace

KindDescription describeIngress()
{
    return {
        .group = u"networking.k8s.io",
        .kind = u"Ingress",
        .judge = judgeIngress,
        .page = writeIngressPage,
    };
}

} // namespace Podhatch
