#pragma once

#include "core/lease/lease.h"

// What the pods of a namespace do with a claim. Nothing here asks the cluster.
namespace Podhatch {

// A pod that names the claim.
struct ClaimUser
{
    static std::optional<ClaimUser> of(const QJsonObject &json, const QString &claim);

    // It has the volume on its node, or is about to.
    bool holds() const;
    // Its running containers that see the whole volume, and nothing else inside it. Those that may write come first.
    QList<LeasePtr> wholeMounts() const;
    bool mounts(const Pod::Container &container) const;

    Pod pod;
    QJsonObject spec;
    QString node;
    bool isHelper = false;      // Of this Podhatch or of another.
    QHash<QString, bool> names; // Of its volumes that are the claim, and whether each is read-only.
};

// Why no pod can show the claim's files, if so.
std::optional<Error> whyClaimHasNoFiles(const QJsonObject &claim);
bool claimHasMode(const QJsonObject &claim, QStringView accessMode);

} // namespace Podhatch
