#include "core/helm/helmrecord.h"

#include "core/base/gzip.h"
#include "core/base/json.h"
#include "core/base/timestamp.h"
#include "core/base/tr.h"
#include "core/threads/threads.h"

#include <QJsonArray>
#include <QVariantMap>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Error damagedRecord(const QString &message)
{
    return {Error::Kind::Damaged, message};
}

Result<QByteArray> unpackedRecord(const QByteArray &base64)
{
    // Go's decoder skips the ends of lines.
    const auto packed = QByteArray::fromBase64Encoding(QByteArray(base64).replace('\n', "").replace('\r', ""),
                                                       QByteArray::AbortOnBase64DecodingErrors);
    if (!packed)
        return damagedRecord(Tr::tr("The record is damaged: it is not base64."));
    if (packed.decoded.isEmpty())
        return damagedRecord(Tr::tr("The record is damaged: it holds no release."));
    if (!packed.decoded.startsWith("\x1f\x8b")) // Helm reads plain JSON too.
        return packed.decoded;

    QByteArray json;
    bool isTooLarge = false;
    Gunzip gunzip([&](QByteArrayView piece) -> Result<Done> {
        isTooLarge = json.size() + piece.size() > HelmRecord::maximumSize;
        if (isTooLarge)
            return damagedRecord(
                Tr::tr("The record unpacks to more than the limit of %1 MiB.").arg(HelmRecord::maximumSize >> 20));
        json += piece;
        return Done();
    });
    const Result<Done> added = gunzip.add(packed.decoded);
    if (isTooLarge)
        return added.error();
    if (!added || !gunzip.isComplete())
        return damagedRecord(Tr::tr("The record is damaged: its compressed data is broken or cut short."));
    return json;
}

// Before the parser builds anything, since each value takes far more room than its text.
Result<Done> checkRecordLimits(const QByteArray &json)
{
    int depth = 0;
    qsizetype values = 0;
    bool isInString = false;
    const char *const bytes = json.constData();
    for (qsizetype at = 0, size = json.size(); at < size; ++at) {
        const char byte = bytes[at];
        if (byte == '"') {
            isInString = !isInString;
        } else if (isInString) {
            at += byte == '\\' ? 1 : 0;
        } else if (byte == ']' || byte == '}') {
            depth = std::max(depth - 1, 0);
        } else if (byte == '[' || byte == '{' || byte == ',') {
            if (byte != ',' && ++depth > HelmRecord::maximumDepth)
                return damagedRecord(Tr::tr("The record's JSON is nested deeper than the limit of %1 levels.")
                                         .arg(HelmRecord::maximumDepth));
            if (++values > HelmRecord::maximumValues)
                return damagedRecord(
                    Tr::tr("The record holds more than the limit of %L1 values.").arg(HelmRecord::maximumValues));
        }
    }
    return Done();
}

// As Helm merges them: maps key by key, anything else as a whole, and a null takes the default away.
QJsonObject valuesOver(const QJsonObject &supplied, const QJsonObject &defaults)
{
    QVariantMap merged; // Filling a QJsonObject out of order takes quadratic time.
    for (auto entry = defaults.begin(); entry != defaults.end(); ++entry)
        merged.insert(entry.key(), QJsonValue(entry.value()));
    for (auto entry = supplied.begin(); entry != supplied.end(); ++entry) {
        const QJsonValue value = entry.value();
        const QJsonValue fallback = defaults.value(entry.key());
        if (value.isNull() && !fallback.isUndefined())
            merged.remove(entry.key());
        else if (value.isObject() && fallback.isObject())
            merged.insert(entry.key(), valuesOver(value.toObject(), fallback.toObject()));
        else
            merged.insert(entry.key(), value);
    }
    return QJsonObject::fromVariantMap(merged);
}

} // namespace

Result<HelmRecord> HelmRecord::decode(const QByteArray &base64)
{
    const Result<QByteArray> json = unpackedRecord(base64);
    if (!json)
        return json.error();
    if (const Result<Done> checked = checkRecordLimits(*json); !checked)
        return checked.error();
    const QJsonDocument document = parseJson(*json);
    if (document.isNull())
        return damagedRecord(Tr::tr("The record is damaged: it is not JSON."));
    const QJsonValue info = document[u"info"];
    const QJsonValue chart = document[u"chart"][u"metadata"];
    if (!info.isObject() || !document[u"name"].isString())
        return damagedRecord(Tr::tr("The record is damaged: its JSON does not describe a release."));

    HelmRecord record;
    if (chart.isObject())
        record.chart = chart[u"name"].toString() + u'-' + chart[u"version"].toString();
    record.appVersion = chart[u"appVersion"].toString();
    record.deployed = parseTimestamp(info[u"last_deployed"].toString().toLatin1()).value_or(0);
    record.description = info[u"description"].toString();
    record.notes = info[u"notes"].toString();
    record.manifest = document[u"manifest"].toString();
    record.suppliedValues = document[u"config"].toObject();
    record.defaultValues = document[u"chart"][u"values"].toObject();
    for (const QJsonValue hook : document[u"hooks"].toArray()) {
        record.hooks.append({hook[u"path"].toString(), hook[u"manifest"].toString(),
                             hook[u"events"].toVariant().toStringList(), hook[u"last_run"][u"phase"].toString()});
    }
    return record;
}

Result<HelmRecord> HelmRecord::fetch(const ClusterPtr &cluster, const HelmRevision &revision, const Worker &worker)
{
    // As a list of one, so that a role needs no verb beyond the one that showed it the release.
    const ResourceQuery query =
        HelmRevision::query(revision.storage, revision.namespaceName).withName(revision.recordName);
    const Result<QByteArray> body =
        worker.await(cluster->request({"GET", query.target(), {{"Accept", "application/json"}}, {}}, nullptr));
    if (!body)
        return body.error();
    const QJsonValue items = QJsonDocument::fromJson(*body).object().value(u"items");
    if (!items.isArray())
        return notKubernetes();
    if (items.toArray().isEmpty())
        return Error(Error::Kind::NotFound, Tr::tr("The record of revision %1 is gone.").arg(revision.number));
    const QByteArray field = items[0][u"data"][u"release"].toString().toLatin1();
    return decode(revision.storage == HelmRevision::Storage::Secret ? QByteArray::fromBase64(field) : field);
}

QJsonObject HelmRecord::computedValues() const
{
    return valuesOver(suppliedValues, defaultValues);
}

} // namespace Podhatch
