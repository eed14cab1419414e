#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/page/keysections.h"
#include "core/kinds/page/podsections.h"

#include <QJsonArray>

namespace Podhatch {

namespace {

// Objects of that kind whose `list` has an entry that names the secret in `field`.
void addHoldersOfSecret(PageDraft &page, PageSection &users, QStringView kind, const QString &use,
                        QJsonValue (*list)(const QJsonObject &), QStringView field)
{
    const Lookup lookup = page.nearby(kind);
    const Found *found = page.find(lookup, users);
    for (const QJsonObject &holder : found ? found->objects : QList<QJsonObject>()) {
        for (const QJsonValue entry : list(holder).toArray()) {
            if (entry[field] != page.name)
                continue;
            PageSpan link = page.linkTo(lookup.kind, holder);
            link.text = lookup.kind.word() + u'/' + link.text;
            users.facts.append({.value = {link}, .aside = use});
            break;
        }
    }
}

void writeSecretPage(PageDraft &page)
{
    page.summary.add(Tr::tr("Type"), page.object[u"type"].toString());
    addKeys(page, true);
    PageSection users = usersSection(page);
    addHoldersOfSecret(
        page, users, u"Ingress", Tr::tr("TLS"), [](const QJsonObject &ingress) { return ingress[u"spec"][u"tls"]; },
        u"secretName");
    addHoldersOfSecret(
        page, users, u"ServiceAccount", Tr::tr("image pulls"),
        [](const QJsonObject &account) { return account[u"imagePullSecrets"]; }, u"name");
    page.shorten(users, 8);
    page.add(users);
}

} // namespace

KindDescription describeSecret()
{
    return {
        .group = u"",
        .kind = u"Secret",
        .page = writeSecretPage,
        .holdsSecrets = true,
    };
}

} // namespace Podhatch
