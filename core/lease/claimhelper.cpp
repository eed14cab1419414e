#include "core/lease/claimhelper.h"

#include "core/base/tr.h"
#include "core/exec/debugcontainer.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

void addHelperGroup(QList<qint64> &groups, qint64 group)
{
    constexpr qsizetype mostGroups = 32;
    if (group > 0 && !groups.contains(group) && groups.size() < mostGroups)
        groups.append(group);
}

// Root gets only capabilities that Pod Security's baseline allows.
QJsonObject securityOfClaimContainer(const HelperUser &as, bool writes)
{
    QJsonObject capabilities{{u"drop"_s, QJsonArray{u"ALL"_s}}};
    if (as.user == 0)
        capabilities.insert(u"add", writes ? QJsonArray{u"DAC_OVERRIDE"_s, u"FOWNER"_s, u"CHOWN"_s}
                                           : QJsonArray{u"DAC_OVERRIDE"_s});
    return {
        {u"allowPrivilegeEscalation"_s, false}, {u"readOnlyRootFilesystem"_s, true}, {u"capabilities"_s, capabilities}};
}

// It has no fsGroup, for which the kubelet would change the group of every file on the volume.
QJsonObject securityOfClaimPod(const HelperUser &as, const QList<ClaimUser> &users)
{
    QJsonObject security{{u"runAsUser"_s, as.user},
                         {u"runAsGroup"_s, as.group},
                         {u"runAsNonRoot"_s, as.user != 0},
                         {u"seccompProfile"_s, QJsonObject{{u"type"_s, u"RuntimeDefault"_s}}}};
    QJsonArray groups;
    for (const qint64 group : as.otherGroups)
        groups.append(group);
    if (!groups.isEmpty())
        security.insert(u"supplementalGroups", groups);
    // With another label, the runtime would relabel the files and shut their own pod out.
    for (const ClaimUser &user : users) {
        if (const QJsonValue label = user.spec[u"securityContext"][u"seLinuxOptions"]; label.isObject())
            security.insert(u"seLinuxOptions", label);
        for (const Pod::Container &container : user.pod.containers) {
            const QJsonValue own = container.spec[u"securityContext"][u"seLinuxOptions"];
            if (own.isObject() && user.mounts(container))
                security.insert(u"seLinuxOptions", own);
        }
    }
    return security;
}

QJsonObject termForNode(const QString &node)
{
    const QJsonObject field{{u"key"_s, u"metadata.name"_s}, {u"operator"_s, u"In"_s}, {u"values"_s, QJsonArray{node}}};
    return {{u"matchFields"_s, QJsonArray{field}}};
}

// The scheduler places it even where the node is known, because only that respects ReadWriteOncePod.
void placeClaimHelper(QJsonObject &spec, const ClaimHelper &helper)
{
    const auto placed = std::ranges::find_if(helper.users, [](const ClaimUser &user) { return !user.node.isEmpty(); });
    const bool hadPod = placed != helper.users.end();
    QJsonObject affinity;
    if (!helper.node.isEmpty())
        affinity.insert(u"requiredDuringSchedulingIgnoredDuringExecution",
                        QJsonObject{{u"nodeSelectorTerms"_s, QJsonArray{termForNode(helper.node)}}});
    else if (hadPod)
        affinity.insert(u"preferredDuringSchedulingIgnoredDuringExecution",
                        QJsonArray{QJsonObject{{u"weight"_s, 100}, {u"preference"_s, termForNode(placed->node)}}});
    if (!affinity.isEmpty())
        spec.insert(u"affinity", QJsonObject{{u"nodeAffinity"_s, affinity}});

    if (!helper.node.isEmpty() || helper.isVolumeOnANode)
        spec.insert(u"tolerations", QJsonArray{QJsonObject{{u"operator"_s, u"Exists"_s}}});
    else if (hadPod)
        spec.insert(u"tolerations", placed->spec[u"tolerations"].toArray());
    spec.insert(u"nodeSelector", QJsonObject{{u"kubernetes.io/os"_s, u"linux"_s}});
}

} // namespace

HelperUser HelperUser::guessFrom(const QList<ClaimUser> &users)
{
    HelperUser guess;
    for (const ClaimUser &user : users) {
        if (user.isHelper)
            continue;
        const QJsonValue security = user.spec[u"securityContext"];
        addHelperGroup(guess.otherGroups, security[u"fsGroup"].toInteger());
        for (const QJsonValue group : security[u"supplementalGroups"].toArray())
            addHelperGroup(guess.otherGroups, group.toInteger());
        for (const Pod::Container &container : user.pod.containers) {
            const qint64 id = container.runsAs[u"runAsUser"].toInteger();
            if (id > 0 && guess.user == nobody && user.mounts(container)) {
                guess.user = id;
                guess.group = container.runsAs[u"runAsGroup"].toInteger(id);
            }
        }
    }
    return guess;
}

std::optional<HelperUser> betterHelperUser(const HelperUser &present, const QByteArray &findings, bool writes)
{
    HelperUser owner = present;
    bool isShutOut = false;
    bool ownsSome = false;
    for (const QByteArray &line : findings.split('\n')) {
        const QByteArrayList words = line.split(' ');
        ownsSome |= line == "own";
        if (words.size() != 3 || words.first() != "closed")
            continue;
        isShutOut = true;
        addHelperGroup(owner.otherGroups, words[2].toInt());
        if (const int id = words[1].toInt(); id > 0 && owner.user == HelperUser::nobody) {
            owner.user = id;
            owner.group = std::max(words[2].toInt(), 0);
        }
    }
    if (!isShutOut || present.user == 0)
        return {};
    if (present.user == HelperUser::nobody && (owner.user != present.user || owner.otherGroups != present.otherGroups))
        return owner;
    // What root writes, the files' own program may not be able to change.
    if (writes && ownsSome && present.user != HelperUser::nobody)
        return {};
    return HelperUser{0, 0};
}

HelperPod ClaimHelper::pod(const HelperUser &as) const
{
    const QString main = u"files"_s;
    const QJsonValue metadata = claim[u"metadata"];
    const bool isForReaders = claim[u"spec"][u"accessModes"].toArray() == QJsonArray{u"ReadOnlyMany"_s};
    // Otherwise only the mount is read-only, since some drivers cannot attach one volume in both ways.
    const QJsonObject source{{u"claimName"_s, metadata[u"name"]}, {u"readOnly"_s, isForReaders}};
    const QJsonArray volumes{QJsonObject{{u"name"_s, u"claim"_s}, {u"persistentVolumeClaim"_s, source}},
                             QJsonObject{{u"name"_s, u"tmp"_s}, {u"emptyDir"_s, QJsonObject()}}};
    const QJsonArray mounts{
        QJsonObject{{u"name"_s, u"claim"_s}, {u"mountPath"_s, claimMountPath}, {u"readOnly"_s, !writes}},
        QJsonObject{{u"name"_s, u"tmp"_s}, {u"mountPath"_s, u"/tmp"_s}}};
    const QJsonObject container{{u"name"_s, main},
                                {u"image"_s, image.isEmpty() ? QString(defaultDebugImage) : image},
                                {u"imagePullPolicy"_s, u"IfNotPresent"_s},
                                {u"securityContext"_s, securityOfClaimContainer(as, writes)},
                                {u"volumeMounts"_s, mounts}};
    QJsonObject spec{{u"securityContext"_s, securityOfClaimPod(as, users)},
                     {u"automountServiceAccountToken"_s, false},
                     {u"enableServiceLinks"_s, false},
                     {u"containers"_s, QJsonArray{container}},
                     {u"volumes"_s, volumes}};
    placeClaimHelper(spec, *this);
    return {.namespaceName = metadata[u"namespace"].toString(),
            .purpose = u"claim"_s,
            .about = metadata[u"name"].toString(),
            .spec = spec,
            .container = main,
            .policyAdvice = as.user == 0 ? Tr::tr("Choose another user than root.") : QString(),
            .resourcesForQuota = {{u"requests"_s, QJsonObject{{u"cpu"_s, u"10m"_s}, {u"memory"_s, u"32Mi"_s}}},
                                  {u"limits"_s, QJsonObject{{u"cpu"_s, u"500m"_s}, {u"memory"_s, u"256Mi"_s}}}},
            .refusesFsGroup = true};
}

} // namespace Podhatch
