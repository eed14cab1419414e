#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/kindlist.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The suffix does not tell: the Gateway API and volume snapshots are custom resources under k8s.io.
bool isBuiltIn(QStringView group)
{
    static const QList<QStringView> groups{u"admissionregistration.k8s.io",
                                           u"apiextensions.k8s.io",
                                           u"apiregistration.k8s.io",
                                           u"authentication.k8s.io",
                                           u"authorization.k8s.io",
                                           u"certificates.k8s.io",
                                           u"coordination.k8s.io",
                                           u"discovery.k8s.io",
                                           u"events.k8s.io",
                                           u"flowcontrol.apiserver.k8s.io",
                                           u"internal.apiserver.k8s.io",
                                           u"metrics.k8s.io",
                                           u"networking.k8s.io",
                                           u"node.k8s.io",
                                           u"rbac.authorization.k8s.io",
                                           u"resource.k8s.io",
                                           u"scheduling.k8s.io",
                                           u"storage.k8s.io",
                                           u"storagemigration.k8s.io"};
    return !group.contains(u'.') || groups.contains(group); // A custom resource's group must have a dot.
}

ResourceKinds listKindsForPods()
{
    ResourceKinds kinds{{ResourceKind::pods()}};
    for (const KindDescription &each : describedKinds()) {
        if (!each.standsForPod)
            continue;
        const QString kind = each.kind.toString();
        ResourceKind known{each.group.toString(), u"v1"_s, kind.toLower() + u's', kind};
        if (!each.shortName.isEmpty())
            known.otherNames = {each.shortName.toString()};
        kinds.append(known);
    }
    return kinds;
}

} // namespace

const KindDescription &KindDescription::of(QStringView group, QStringView kind)
{
    static const KindDescription unknown;
    static const KindDescription custom = describeCustomResource();
    for (const KindDescription &each : describedKinds()) {
        if (each.kind == kind && each.group == group)
            return each;
    }
    return isBuiltIn(group) ? unknown : custom;
}

const KindDescription &KindDescription::of(const ResourceKind &kind)
{
    return of(kind.group, kind.kind);
}

const KindDescription &KindDescription::forVersion(const QString &apiVersion, QStringView kind)
{
    return of(QStringView(apiVersion).first(std::max<qsizetype>(apiVersion.indexOf(u'/'), 0)), kind);
}

Verdict KindDescription::verdictOn(const QJsonObject &object) const
{
    if (!judge)
        return {};
    Verdict verdict = judge({object, object[u"spec"], object[u"status"], conditionsOf(object, meanings)});
    // A kind that is judged by its cells has its own word for this.
    if (judgeRow || verdict.health == Health::Bad || !object[u"metadata"][u"deletionTimestamp"].isString())
        return verdict;
    const QStringList finalizers = object[u"metadata"][u"finalizers"].toVariant().toStringList();
    return {Health::Waiting, finalizers.isEmpty()
                                 ? Tr::tr("It is being deleted.")
                                 : Tr::tr("It is being deleted, and waits for: %1.").arg(finalizers.join(", "_L1))};
}

bool hasPods(const ResourceKind &kind)
{
    return KindDescription::of(kind).pods != nullptr;
}

bool isRestartable(const ResourceKind &kind)
{
    return KindDescription::of(kind).isRestartable;
}

const ResourceKinds &kindsForPods()
{
    static const ResourceKinds kinds = listKindsForPods();
    return kinds;
}

} // namespace Podhatch
