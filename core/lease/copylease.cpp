#include "core/lease/copylease.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/lease/podcopy.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Result<Pod::Container> containerToCopy(const Pod &pod, const QString &wanted)
{
    const QString name = wanted.isEmpty() ? containerToDebug(pod) : wanted;
    QStringList names;
    for (const Pod::Container &container : pod.everyContainer) {
        if (container.role == Pod::Container::Role::Ephemeral)
            continue;
        if (container.name == name)
            return container;
        names.append(printable(container.name));
    }
    return Error(Error::Kind::NotFound,
                 Tr::tr("The pod %1 has no container \"%2\" to copy.").arg(printable(pod.name), printable(name)),
                 Tr::tr("It has: %1.").arg(bounded(names.join(", "_L1), 400)));
}

// The copy would wait for such a claim for good. One that cannot be read is left to the kubelet.
Result<Done> checkClaimsCanBeShared(const ClusterPtr &cluster, const QJsonObject &json, const Worker &worker)
{
    const Pod pod = Pod::fromJson(json);
    if (pod.hasEnded())
        return Done();
    for (const QJsonValue volume : json[u"spec"][u"volumes"].toArray()) {
        const QString name = volume[u"persistentVolumeClaim"][u"claimName"].toString();
        if (name.isEmpty())
            continue;
        const Result<QJsonObject> claim =
            worker.await(fetchObject({cluster, ResourceKind::claims(), pod.namespaceName, name}, nullptr));
        if (claim && claim->value(u"spec")[u"accessModes"].toArray().contains(u"ReadWriteOncePod"_s))
            return Error(Error::Kind::Rejected,
                         Tr::tr("A copy cannot mount the claim %1, because that is ReadWriteOncePod and %2 has it.")
                             .arg(printable(name), printable(pod.name)));
    }
    return Done();
}

QString remarkOnCopy(const Pod &pod, const Pod::Container &container, const QString &image, bool hasHostNetwork)
{
    const QString line = bounded(printable(commandLineOf(container.spec)), 400);
    QStringList parts{Tr::tr("This is a copy of %1.").arg(ContainerRef{{}, pod.name, container.name}.text())};
    if (!image.isEmpty() && container.spec[u"image"] != image)
        parts << Tr::tr("It has the original's volumes and variables, and the programs of %1.").arg(printable(image));
    if (hasHostNetwork)
        parts << Tr::tr("Unlike the original, it does not use the node's network.");
    if (!container.spec[u"command"].toArray().isEmpty())
        parts << Tr::tr("Type eval \"$PODHATCH_COMMAND\" to run the original's command, which is: %1").arg(line);
    else if (line.isEmpty())
        parts << Tr::tr("The original runs its image's own command, which Kubernetes does not record.");
    else
        parts << Tr::tr("The original runs its image's entrypoint, if there is one, followed by: %1").arg(line);
    return parts.join(u' ');
}

Result<LeasePtr> leaseCopy(const Permit &permit, const ContainerRef &original, const QString &image,
                           const Worker &worker)
{
    const Result<QJsonObject> json =
        worker.await(fetchObject(ObjectRef::pod(permit.cluster(), original.namespaceName, original.pod), nullptr));
    if (!json)
        return json.error();
    const Pod pod = Pod::fromJson(*json);
    const Result<Pod::Container> container = containerToCopy(pod, original.container);
    if (!container)
        return container.error();
    if (const Result<Done> shared = checkClaimsCanBeShared(permit.cluster(), *json, worker); !shared)
        return shared.error();
    Result<LeasePtr> lease = startHelper(permit, copyOfPod(*json, *container, image), worker);
    if (lease)
        (*lease)->remark = remarkOnCopy(pod, *container, image, json->value(u"spec")[u"hostNetwork"].toBool());
    return lease;
}

} // namespace

LeaseOffer copyLease(const Permit &permit, const ContainerRef &original, const QString &image)
{
    const QString name = printable(original.pod);
    return {Tr::tr("copy of %1").arg(name), Tr::tr("Starting a copy of %1…").arg(name), [=](QObject *owner) {
                return runOnWorker<LeasePtr>(
                    owner, [=](Worker &worker) { return leaseCopy(permit, original, image, worker); });
            }};
}

} // namespace Podhatch
