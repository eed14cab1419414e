#include "core/problems/inspection.h"

#include "core/base/tr.h"
#include "core/problems/plainwords.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Empty if it is no problem, or not yet.
QString whyClaimIsPending(Inspection &inspection, const Item &claim)
{
    constexpr qint64 timeToBind = 20;
    constexpr qint64 timeToProvision = 120;
    const QString className = claim.spec()[u"storageClassName"].toString();
    const QString volume = claim.spec()[u"volumeName"].toString();
    const Item *storageClass = inspection.find(Source::StorageClasses, {}, className);
    const bool hasConsumer = claim.json[u"metadata"][u"annotations"][u"volume.kubernetes.io/selected-node"].isString();
    if (!inspection.hasCome(claim.created + timeToBind))
        return {};
    if (!volume.isEmpty())
        return Tr::tr("it asks for the volume %1, which is missing, taken or does not fit").arg(volume);
    if (className.isEmpty())
        return Tr::tr("it has no storage class, and no free volume fits it");
    if (!storageClass && inspection.knows(Source::StorageClasses))
        return Tr::tr("the storage class %1 does not exist").arg(className);
    const bool isDeferred = storageClass && storageClass->json[u"volumeBindingMode"] == "WaitForFirstConsumer"_L1;
    if (isDeferred && !hasConsumer)
        return {};
    if (const WarningFacts *event = inspection.warningOn(claim, u"ProvisioningFailed"))
        return lastClauses(event->message);
    if (!storageClass && !hasConsumer) {
        if (const std::optional<Error> unread = inspection.failureOf(Source::StorageClasses))
            inspection.cannotCheck(Tr::tr("Whether pending claims only wait for their first pod"), *unread);
        return {};
    }
    // A deferred claim may be old when its first pod comes. The pod is reported if the wait lasts.
    if (hasConsumer || !inspection.hasCome(claim.created + timeToProvision))
        return {};
    return Tr::tr("the provisioner %1 has not made one").arg(storageClass->json[u"provisioner"].toString());
}

bool canFillUp(const Item &claim)
{
    return claim.spec()[u"volumeMode"] != "Block"_L1
        && claim.spec()[u"accessModes"].toArray() != QJsonArray{u"ReadOnlyMany"_s};
}

// The kubelet has no figures for a hostPath, nor where the driver gives none.
void nameUnmeasuredClaims(Inspection &inspection)
{
    constexpr qsizetype mostNamed = 5;
    const UsageFiguresPtr &figures = inspection.inventory().usage;
    if (!figures)
        return;
    QStringList names;
    for (const Item *pod : inspection.all(Source::Pods)) {
        for (const QString &name : pod->pod().claims) {
            const Item *claim = inspection.find(Source::Claims, pod->namespaceName, name);
            if (claim && pod->pod().health == Health::Good && !figures->claim(pod->namespaceName, name)
                && !inspection.isLeaving(*claim) && canFillUp(*claim))
                names.append(u"%1/%2"_s.arg(pod->namespaceName, name));
        }
    }
    if (names.isEmpty())
        return;
    names.sort();
    names.removeDuplicates();
    QString listed = oneSafeLine(names.mid(0, mostNamed).join(", "_L1));
    if (names.size() > mostNamed)
        listed = Tr::tr("%1 and %2 more").arg(listed, QString::number(names.size() - mostNamed));
    inspection.cannotCheck(
        (names.size() == 1 ? Tr::tr("How full the claim %1 is") : Tr::tr("How full the claims %1 are")).arg(listed),
        Error(Error::Kind::NotFound,
              Tr::tr("The kubelet gave no figures. Some kinds of volume have none, and a new one takes minutes.")));
}

void checkRoomInClaim(Inspection &inspection, const Item &claim)
{
    constexpr double nearlyFull = 0.9;
    constexpr double full = 0.98;
    const UsageFiguresPtr &figures = inspection.inventory().usage;
    const ClaimUsage *usage = figures ? figures->claim(claim.namespaceName, claim.name) : nullptr;
    const double worst = usage ? std::max(usage->fullness(), usage->inodeFullness()) : 0;
    if (worst < nearlyFull || !canFillUp(claim))
        return;
    inspection.report(
        {.object = inspection.refTo(claim),
         .severity = worst >= full ? Problem::Severity::Fault : Problem::Severity::Warning,
         .reason = u"ClaimNearlyFull"_s,
         .text = usage->fullness() >= usage->inodeFullness()
                   ? fullnessText(*usage)
                   : Tr::tr("%1 of its inodes used, so it can hold few more files").arg(percentText(worst))});
}

} // namespace

void checkClaims(Inspection &inspection)
{
    nameUnmeasuredClaims(inspection);
    for (const Item *claim : inspection.all(Source::Claims)) {
        const QString phase = claim->status()[u"phase"].toString();
        if (inspection.isLeaving(*claim))
            continue;
        if (phase == "Lost"_L1) {
            inspection.report({.object = inspection.refTo(*claim),
                               .severity = Problem::Severity::Fault,
                               .reason = u"ClaimLost"_s,
                               .text = Tr::tr("Its volume %1 is gone").arg(claim->spec()[u"volumeName"].toString())});
        } else if (phase != "Pending"_L1) {
            checkRoomInClaim(inspection, *claim);
        } else if (const QString why = whyClaimIsPending(inspection, *claim); !why.isEmpty()) {
            inspection.report({.object = inspection.refTo(*claim),
                               .reason = u"ClaimPending"_s,
                               .text = Tr::tr("Has no volume: %1").arg(why),
                               .since = claim->created});
        }
    }
}

} // namespace Podhatch
