#include "core/kinds/page/related.h"

#include "core/base/tr.h"
#include "core/cluster/apitarget.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

const ResourceKinds &wellKnownKinds()
{
    const auto kind = [](const QString &group, const QString &name, bool isNamespaced = true) {
        const QString resource = name.toLower() + (name.endsWith("ss"_L1) ? u"es"_s : u"s"_s);
        return ResourceKind{group, u"v1"_s, resource, name, isNamespaced};
    };
    static const ResourceKinds kinds{{
        ResourceKind::pods(),
        ResourceKind::replicaSets(),
        ResourceKind::jobs(),
        ResourceKind::events(),
        {{}, u"v1"_s, u"endpoints"_s, u"Endpoints"_s},
        kind({}, u"Service"_s),
        kind({}, u"ConfigMap"_s),
        kind({}, u"Secret"_s),
        kind({}, u"ServiceAccount"_s),
        kind({}, u"PersistentVolumeClaim"_s),
        kind({}, u"PersistentVolume"_s, false),
        kind({}, u"Node"_s, false),
        kind(u"apps"_s, u"Deployment"_s),
        kind(u"apps"_s, u"StatefulSet"_s),
        kind(u"apps"_s, u"DaemonSet"_s),
        kind(u"batch"_s, u"CronJob"_s),
        kind(u"discovery.k8s.io"_s, u"EndpointSlice"_s),
        kind(u"networking.k8s.io"_s, u"Ingress"_s),
        kind(u"networking.k8s.io"_s, u"IngressClass"_s, false),
        kind(u"storage.k8s.io"_s, u"StorageClass"_s, false),
        kind(u"rbac.authorization.k8s.io"_s, u"Role"_s),
        kind(u"rbac.authorization.k8s.io"_s, u"RoleBinding"_s),
        kind(u"rbac.authorization.k8s.io"_s, u"ClusterRole"_s, false),
        kind(u"rbac.authorization.k8s.io"_s, u"ClusterRoleBinding"_s, false),
    }};
    return kinds;
}

} // namespace

QByteArray Lookup::target() const
{
    if (!name.isEmpty())
        return apiTarget(kind.pathIn(namespaceName) << name);
    return apiTarget(kind.pathIn(namespaceName), {{"limit", QByteArray::number(mostObjects)},
                                                  {"labelSelector", labelSelector.toUtf8()},
                                                  {"fieldSelector", fieldSelector.toUtf8()}});
}

QString Lookup::key() const
{
    return QString::number(int(form)) + QString::fromLatin1(target());
}

const Result<Found> *Related::ask(const Lookup &lookup)
{
    const QString key = lookup.key();
    if (qsizetype(wanted.size()) >= mostLookups && !wanted.contains(key)) {
        static const Result<Found> tooMany =
            Error(Error::Kind::Invalid, Tr::tr("This object refers to too many others to look at them all."));
        return &tooMany;
    }
    wanted.emplace(key, lookup);
    const auto answer = answers.find(key);
    return answer == answers.end() ? nullptr : &answer->second;
}

ResourceKind wellKnownKind(QStringView kind)
{
    for (const ResourceKind &each : wellKnownKinds()) {
        if (each.kind == kind)
            return each;
    }
    qFatal("%s is not a well-known kind.", qPrintable(kind.toString()));
}

std::optional<ResourceKind> kindIn(const ResourceKinds &kinds, const QString &group, const QString &kind)
{
    for (const ResourceKinds *list : {&kinds, &wellKnownKinds()}) {
        for (const ResourceKind &each : *list) {
            if (each.isPreferred && each.kind == kind && each.group == group)
                return each;
        }
    }
    return {};
}

} // namespace Podhatch
