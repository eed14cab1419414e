#include "core/helm/helmrevision.h"

#include "core/base/text.h"
#include "core/base/timestamp.h"
#include "core/base/tr.h"

#include <QRegularExpression>

#include <algorithm>
#include <functional>
#include <tuple>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Helm gives up after five minutes unless it is told otherwise.
constexpr qint64 longestHelmOperation = 1800;

std::optional<HelmRevision> withHelmLabels(HelmRevision revision, const std::function<QString(const QString &)> &label)
{
    const qsizetype longestLabel = 63;
    revision.release = printable(label(u"name"_s).left(longestLabel));
    revision.status = printable(label(u"status"_s).left(longestLabel));
    revision.number = label(u"version"_s).toInt();
    revision.changed = std::max(revision.created, label(u"modifiedAt"_s).toLongLong());
    if (label(u"owner"_s) != u"helm")
        return {};
    // A record whose labels are damaged must not drop out of sight.
    if (revision.release.isEmpty() || revision.number < 1) {
        const std::optional<HelmRevision> named = HelmRevision::fromName(revision.storage, {}, revision.recordName);
        if (!named)
            return {};
        revision.release = named->release;
        revision.number = named->number;
    }
    return revision;
}

} // namespace

ResourceKind HelmRevision::kindOf(Storage storage)
{
    if (storage == Storage::Secret)
        return {{}, u"v1"_s, u"secrets"_s, u"Secret"_s};
    return {{}, u"v1"_s, u"configmaps"_s, u"ConfigMap"_s};
}

ResourceQuery HelmRevision::query(Storage storage, const QString &namespaceName)
{
    return {.kind = kindOf(storage), .namespaceName = namespaceName, .labelSelector = u"owner=helm"_s};
}

std::optional<HelmRevision> HelmRevision::fromRow(Storage storage, const TableRow &row)
{
    HelmRevision revision;
    revision.storage = storage;
    revision.namespaceName = row.namespaceName;
    revision.recordName = row.name;
    revision.recordUid = row.uid;
    revision.recordVersion = row.revision;
    revision.created = row.created;
    return withHelmLabels(revision, [&](const QString &key) {
        return row.labels.section(u"\n%1="_s.arg(key), 1, 1).section(u'\n', 0, 0);
    });
}

std::optional<HelmRevision> HelmRevision::fromMetadata(Storage storage, const QJsonObject &metadata)
{
    HelmRevision revision;
    revision.storage = storage;
    revision.namespaceName = metadata["namespace"_L1].toString();
    revision.recordName = metadata["name"_L1].toString();
    revision.recordUid = metadata["uid"_L1].toString();
    revision.created =
        parseTimestamp(metadata["creationTimestamp"_L1].toString().toLatin1()).value_or(0) / nanosecondsPerSecond;
    const QJsonObject labels = metadata["labels"_L1].toObject();
    return withHelmLabels(revision, [&](const QString &key) { return labels[key].toString(); });
}

std::optional<HelmRevision> HelmRevision::fromName(Storage storage, const QString &namespaceName, const QString &name)
{
    static const QRegularExpression form(uR"(\Ash\.helm\.release\.v1\.([a-z0-9.-]{1,63})\.v([1-9]\d{0,8})\z)"_s);
    const QRegularExpressionMatch match = form.match(name);
    if (!match.hasMatch())
        return {};
    HelmRevision revision;
    revision.storage = storage;
    revision.namespaceName = namespaceName;
    revision.recordName = name;
    revision.release = match.captured(1);
    revision.number = match.captured(2).toInt();
    return revision;
}

QString HelmRevision::recordKey() const
{
    return recordUid + u'/' + QString::number(recordVersion);
}

Verdict HelmRevision::verdict(qint64 now) const
{
    if (status == u"deployed")
        return {Health::Good};
    if (status == u"failed")
        return {Health::Bad, Tr::tr("Revision %1 failed.").arg(number)};
    if (status == u"uninstalled")
        return {Health::Done, Tr::tr("It was uninstalled, and its history was kept.")};
    if (status == u"superseded")
        return {Health::Done, Tr::tr("A later revision took its place.")};
    if (!status.startsWith(u"pending-") && status != u"uninstalling")
        return {Health::Unknown, Tr::tr("Helm does not say how revision %1 went.").arg(number)};
    if (now - changed < longestHelmOperation)
        return {Health::Waiting, Tr::tr("Helm is at work on revision %1.").arg(number)};
    return {Health::Bad, Tr::tr("Revision %1 has been %2 for over half an hour, so helm was probably interrupted.")
                             .arg(number)
                             .arg(status)};
}

bool HelmRevision::isSameRelease(const HelmRevision &other) const
{
    return release == other.release && namespaceName == other.namespaceName && storage == other.storage;
}

QList<HelmRevision> latestRevisions(QList<HelmRevision> revisions)
{
    std::ranges::sort(revisions, [](const HelmRevision &a, const HelmRevision &b) {
        return std::tie(a.namespaceName, a.release, a.storage, b.number)
             < std::tie(b.namespaceName, b.release, b.storage, a.number);
    });
    revisions.erase(std::unique(revisions.begin(), revisions.end(), std::mem_fn(&HelmRevision::isSameRelease)),
                    revisions.end());
    return revisions;
}

} // namespace Podhatch
