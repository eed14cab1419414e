#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/page/rolesections.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

PageSpan subjectSpan(const PageDraft &page, const QJsonValue &subject, const QString &spaceOfBinding)
{
    const QString name = subject[u"name"].toString();
    if (subject[u"kind"] != "ServiceAccount"_L1)
        return PageSpan::plain(name);
    return page.linkTo(Lookup{wellKnownKind(u"ServiceAccount"), subject[u"namespace"].toString(spaceOfBinding), name});
}

void writeRolePage(PageDraft &page)
{
    PageSection rules{.title = Tr::tr("What it allows"), .whenEmpty = Tr::tr("Nothing."), .isCard = true};
    addRules(rules, page.object);
    page.shorten(rules, 20);
    page.add(rules);

    // A ClusterRole that is aggregated into another is granted without a binding of its own.
    PageSection holders{.title = Tr::tr("Granted to"), .whenEmpty = Tr::tr("No binding grants it directly.")};
    for (const auto &[kind, binding] : findBindings(page, holders, page.namespaceName.isEmpty())) {
        if (binding[u"roleRef"][u"kind"] != page.object[u"kind"] || binding[u"roleRef"][u"name"] != page.name)
            continue;
        const QString space = binding[u"metadata"][u"namespace"].toString();
        for (const QJsonValue subject : binding[u"subjects"].toArray())
            holders.facts.append({.value = {subjectSpan(page, subject, space), PageSpan::quiet(Tr::tr(" by ")),
                                            page.linkTo(kind, binding)},
                                  .detail = space.isEmpty()
                                              ? Tr::tr("%1, in the whole cluster").arg(subject[u"kind"].toString())
                                              : Tr::tr("%1, in %2").arg(subject[u"kind"].toString(), space)});
    }
    page.shorten(holders, 8);
    page.add(holders);
}

} // namespace

KindDescription describeRole()
{
    return {
        .group = u"rbac.authorization.k8s.io",
        .kind = u"Role",
        .page = writeRolePage,
    };
}

KindDescription describeClusterRole()
{
    KindDescription role = describeRole();
    role.kind = u"ClusterRole";
    return role;
}

} // namespace Podhatch
