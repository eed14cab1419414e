#pragma once

#include "core/kinds/health.h"
#include "core/resources/resourcequery.h"

#include <QJsonObject>

namespace Podhatch {

// One revision of a Helm release, as far as the labels of its record tell. The record is a Secret or a ConfigMap.
struct HelmRevision
{
    enum class Storage { Secret, ConfigMap };

    static ResourceKind kindOf(Storage storage);
    // Its rows hold only metadata, so no values are fetched. The namespace is empty for all.
    static ResourceQuery query(Storage storage, const QString &namespaceName);

    // Nothing if the labels are not Helm's.
    static std::optional<HelmRevision> fromRow(Storage storage, const TableRow &row);
    static std::optional<HelmRevision> fromMetadata(Storage storage, const QJsonObject &metadata);
    // Only the release and the number. Nothing if Helm would not give a record that name.
    static std::optional<HelmRevision> fromName(Storage storage, const QString &namespaceName, const QString &name);

    // A release that has been pending for half an hour is Bad: its helm was killed, and the next one refuses to start.
    Verdict verdict(qint64 now) const;
    QString recordKey() const; // It differs whenever the record does.
    bool isSameRelease(const HelmRevision &other) const;
    bool operator==(const HelmRevision &) const = default;

    Storage storage = Storage::Secret;
    QString namespaceName;
    QString recordName; // "sh.helm.release.v1.web.v3"
    QString recordUid;
    size_t recordVersion = 0; // Only a row tells it.
    QString release;          // A label's value, so it is short and printable.
    int number = 0;
    QString status;     // "deployed", "failed", "superseded", "uninstalled", "pending-upgrade"…
    qint64 created = 0; // Seconds since the epoch.
    qint64 changed = 0; // When Helm last wrote the record.
};

// The highest revision of each release, by namespace and name.
QList<HelmRevision> latestRevisions(QList<HelmRevision> revisions);

} // namespace Podhatch
