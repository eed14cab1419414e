#include "core/kinds/page/rolesections.h"

#include "core/base/tr.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString resourcesOfRule(const QJsonValue &rule)
{
    QStringList names = rule[u"nonResourceURLs"].toVariant().toStringList();
    const QStringList resources = rule[u"resources"].toVariant().toStringList().mid(0, 100);
    for (const QString &group : rule[u"apiGroups"].toVariant().toStringList().mid(0, 20)) {
        for (const QString &resource : resources) {
            if (resource == "*"_L1 && group == "*"_L1)
                names.append(Tr::tr("everything"));
            else if (resource == "*"_L1)
                names.append(Tr::tr("everything in %1").arg(group.isEmpty() ? Tr::tr("the core group") : group));
            else if (group == "*"_L1)
                names.append(Tr::tr("%1 of any group").arg(resource));
            else
                names.append(group.isEmpty() ? resource : Tr::tr("%1 (%2)").arg(resource, group));
        }
    }
    const QString only = listText(rule[u"resourceNames"]);
    return only.isEmpty() ? names.join(", "_L1) : Tr::tr("%1, only those named %2").arg(names.join(", "_L1), only);
}

} // namespace

void addRules(PageSection &section, const QJsonObject &role)
{
    for (const QJsonValue rule : role[u"rules"].toArray()) {
        if (section.facts.size() > ObjectReport::mostFacts) // The page is cut there, and says so.
            return;
        const bool allowsAll = rule[u"verbs"].toArray().contains(u"*"_s);
        section.facts.append({.value = {PageSpan::plain(resourcesOfRule(rule))},
                              .detail = allowsAll ? Tr::tr("every verb") : listText(rule[u"verbs"])});
    }
}

QList<std::pair<ResourceKind, QJsonObject>> findBindings(PageDraft &page, PageSection &section, bool isEverywhere)
{
    QList<std::pair<ResourceKind, QJsonObject>> bindings;
    QSet<QString> seen;
    const auto collect = [&](const Lookup &lookup) {
        const Found *found = page.find(lookup, section);
        for (const QJsonObject &binding : found ? found->objects : QList<QJsonObject>()) {
            const QString key = binding[u"metadata"][u"namespace"].toString() + u'/' + nameOf(binding);
            if (!seen.contains(key))
                bindings.emplaceBack(lookup.kind, binding);
            seen.insert(key);
        }
    };
    if (!page.namespaceName.isEmpty())
        collect(page.nearby(u"RoleBinding"));
    if (isEverywhere) {
        collect({wellKnownKind(u"RoleBinding")});
        collect({wellKnownKind(u"ClusterRoleBinding")});
    }
    return bindings;
}

} // namespace Podhatch
