#include "core/lease/claimusers.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/helpermarks.h"

#include <QDir>
#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// A runtime takes a relative one from the top.
QString placeOfMount(const QJsonValue &mount)
{
    return QDir::cleanPath(u'/' + mount[u"mountPath"].toString());
}

bool hasMountInside(const QJsonArray &mounts, const QString &folder)
{
    const QString inside = folder + u'/';
    for (const QJsonValue mount : mounts) {
        if (placeOfMount(mount).startsWith(inside))
            return true;
    }
    return false;
}

} // namespace

std::optional<ClaimUser> ClaimUser::of(const QJsonObject &json, const QString &claim)
{
    const QJsonValue metadata = json[u"metadata"];
    const QJsonObject spec = json[u"spec"].toObject();
    QHash<QString, bool> names;
    for (const QJsonValue volume : spec[u"volumes"].toArray()) {
        const QString name = volume[u"name"].toString();
        const QJsonValue source = volume[u"persistentVolumeClaim"];
        // Kubernetes names the claim of an ephemeral volume after its pod.
        if (source[u"claimName"] == claim
            || (volume[u"ephemeral"].isObject() && claim == QString(metadata[u"name"].toString() + u'-' + name)))
            names.insert(name, source[u"readOnly"].toBool());
    }
    if (names.isEmpty())
        return {};
    return ClaimUser{Pod::fromJson(json), spec, spec[u"nodeName"].toString(),
                     metadata[u"labels"][helperLabel].isString(), names};
}

bool ClaimUser::holds() const
{
    return !node.isEmpty() && !pod.hasEnded();
}

bool ClaimUser::mounts(const Pod::Container &container) const
{
    for (const QJsonValue mount : container.spec[u"volumeMounts"].toArray()) {
        if (names.contains(mount[u"name"].toString()))
            return true;
    }
    return false;
}

QList<LeasePtr> ClaimUser::wholeMounts() const
{
    QList<LeasePtr> found;
    for (const Pod::Container &container : pod.everyContainer) {
        // An init container is about to end.
        if (!container.isRunning() || container.role == Pod::Container::Role::Init || pod.isLeaving)
            continue;
        const QJsonArray all = container.spec[u"volumeMounts"].toArray();
        for (const QJsonValue mount : all) {
            const QString name = mount[u"name"].toString();
            const QString folder = placeOfMount(mount);
            if (!names.contains(name) || !mount[u"subPath"].toString().isEmpty()
                || !mount[u"subPathExpr"].toString().isEmpty() || folder == u'/' || folder.contains(u'\n')
                || hasMountInside(all, folder))
                continue;
            const auto lease = std::make_shared<Lease>();
            lease->container = {pod.namespaceName, pod.name, container.name};
            lease->remark = Tr::tr("Through the pod %1").arg(lease->container.text());
            lease->root = folder.toUtf8();
            lease->podUid = pod.uid;
            lease->isReadOnly = names.value(name) || mount[u"readOnly"].toBool();
            found.insert(lease->isReadOnly ? found.size() : 0, lease);
        }
    }
    return found;
}

std::optional<Error> whyClaimHasNoFiles(const QJsonObject &claim)
{
    const QString name = printable(claim[u"metadata"][u"name"].toString());
    const QString phase = claim[u"status"][u"phase"].toString();
    if (claim[u"spec"][u"volumeMode"] == "Block"_L1)
        return Error(Error::Kind::Rejected,
                     Tr::tr("The claim %1 is a raw block device (volumeMode Block), so it has no files.").arg(name));
    if (phase == "Lost"_L1)
        return Error(Error::Kind::Rejected, Tr::tr("The claim %1 has lost its volume, so it has no files.").arg(name));
    // A helper pod could make the cluster provision a volume, and in the wrong zone for the pod that is to use it.
    if (phase != "Bound"_L1)
        return Error(Error::Kind::Rejected,
                     Tr::tr("The claim %1 is not bound to a volume, so it has no files yet.").arg(name),
                     Tr::tr("Its events say why. Some storage classes wait for the first pod that uses the claim."));
    return {};
}

bool claimHasMode(const QJsonObject &claim, QStringView accessMode)
{
    return claim[u"spec"][u"accessModes"].toArray().contains(accessMode.toString());
}

} // namespace Podhatch
