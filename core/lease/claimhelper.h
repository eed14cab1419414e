#pragma once

#include "core/lease/claimusers.h"
#include "core/lease/helperpod.h"

// What a claim's helper pod looks like, and as whom it runs. Nothing here asks the cluster.
namespace Podhatch {

constexpr QLatin1String claimMountPath("/volume");

struct HelperUser
{
    static constexpr qint64 nobody = 65534;

    // The user of the claim's own pods if that is known and is not root, and else nobody.
    static HelperUser guessFrom(const QList<ClaimUser> &users);
    bool operator==(const HelperUser &) const = default;

    qint64 user = nobody;
    qint64 group = nobody;
    QList<qint64> otherGroups = {};
};

// Who would do better, by what claimaccess.sh has printed for the present user. Root is the last resort.
std::optional<HelperUser> betterHelperUser(const HelperUser &present, const QByteArray &findings, bool writes);

struct ClaimHelper
{
    HelperPod pod(const HelperUser &as) const;

    QJsonObject claim;
    QList<ClaimUser> users;
    QString image; // Empty for the default debug image.
    bool writes = false;
    QString node = {};            // The only one on which it may run, if any.
    bool isVolumeOnANode = false; // The volume itself ties it to one.
};

} // namespace Podhatch
