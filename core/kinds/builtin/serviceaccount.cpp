#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/page/podsections.h"
#include "core/kinds/page/rolesections.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

enum class Grant { None, ToAll, ToIt };

// An account also has a user's name, and belongs to three groups.
Grant grantBy(const QJsonObject &binding, const PageDraft &account)
{
    const QString user = u"system:serviceaccount:%1:%2"_s.arg(account.namespaceName, account.name);
    const QString ownSpace = binding[u"metadata"][u"namespace"].toString();
    Grant grant = Grant::None;
    for (const QJsonValue subject : binding[u"subjects"].toArray()) {
        const QString kind = subject[u"kind"].toString();
        const QString name = subject[u"name"].toString();
        if ((kind == "ServiceAccount"_L1 && name == account.name
             && subject[u"namespace"].toString(ownSpace) == account.namespaceName)
            || (kind == "User"_L1 && name == user)
            || (kind == "Group"_L1 && name == QString("system:serviceaccounts:"_L1 + account.namespaceName)))
            return Grant::ToIt;
        if (kind == "Group"_L1 && (name == "system:serviceaccounts"_L1 || name == "system:authenticated"_L1))
            grant = Grant::ToAll;
    }
    return grant;
}

Lookup roleOfBinding(const QJsonObject &binding)
{
    const bool isLocal = binding[u"roleRef"][u"kind"] == "Role"_L1;
    return {wellKnownKind(isLocal ? u"Role" : u"ClusterRole"), binding[u"metadata"][u"namespace"].toString(),
            binding[u"roleRef"][u"name"].toString()};
}

QString reachOfBinding(const QJsonObject &binding)
{
    const QString space = binding[u"metadata"][u"namespace"].toString();
    return space.isEmpty() ? Tr::tr("in the whole cluster") : Tr::tr("in %1").arg(space);
}

PageSection grantCard(PageDraft &page, const ResourceKind &kind, const QJsonObject &binding)
{
    const Lookup role = roleOfBinding(binding);
    PageSection card{.title = Tr::tr("Allowed %1").arg(reachOfBinding(binding)), .isCard = true};
    card.addPhrase(Tr::tr("Role"), {page.linkTo(role)});
    card.addPhrase(Tr::tr("Binding"), {page.linkTo(kind, binding)});
    const Found *found = page.find(role, card);
    if (found && found->objects.isEmpty())
        card.add({}, Tr::tr("The role does not exist, so this grants nothing."), Health::Waiting);
    else if (found)
        addRules(card, found->objects.first());
    page.shorten(card, 12);
    return card;
}

void writeServiceAccountPage(PageDraft &page)
{
    for (const QJsonValue secret : page.object[u"imagePullSecrets"].toArray())
        page.summary.addPhrase(Tr::tr("Pulls with"), {page.linkTo(u"Secret", secret[u"name"].toString())});
    PageSection own{.title = Tr::tr("What it may do"), .whenEmpty = Tr::tr("No role is bound to it.")};
    PageSection shared{Tr::tr("Roles that every account has")};
    for (const auto &[kind, binding] : findBindings(page, own, true)) {
        const Grant grant = grantBy(binding, page);
        if (grant == Grant::ToAll)
            shared.facts.append({.value = {page.linkTo(roleOfBinding(binding))}, .aside = reachOfBinding(binding)});
        if (grant == Grant::ToIt) {
            page.add(grantCard(page, kind, binding));
            own.whenEmpty.clear();
        }
    }
    page.add(own);
    page.add(shared);
    PageSection users = usersSection(page);
    page.shorten(users, 8);
    page.add(users);
}

} // namespace

KindDescription describeServiceAccount()
{
    return {
        .group = u"",
        .kind = u"ServiceAccount",
        .page = writeServiceAccountPage,
    };
}

} // namespace Podhatch
