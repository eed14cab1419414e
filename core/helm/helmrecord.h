#pragma once

#include "core/helm/helmrevision.h"

namespace Podhatch {

class Worker;

// What Helm stores of one revision. Nothing in it is printable yet, and most of it can hold secrets.
struct HelmRecord
{
    struct Hook
    {
        QString path;
        QString manifest;
        QStringList events; // "pre-install"
        QString outcome;    // Of its last run: "Succeeded", "Failed", "Running", or empty.
    };

    // Kubernetes takes 1 MiB of packed data, and the largest charts unpack to a few times that.
    static constexpr qsizetype maximumSize = qsizetype(32) << 20;
    static constexpr int maximumDepth = 100;
    static constexpr qsizetype maximumValues = 500'000;

    // From the field "release", as Helm wrote it: gzipped JSON in base64. An error is Damaged, and quotes none of it.
    static Result<HelmRecord> decode(const QByteArray &base64);
    static Result<HelmRecord> fetch(const ClusterPtr &cluster, const HelmRevision &revision, const Worker &worker);

    QJsonObject computedValues() const; // The supplied ones over the chart's defaults.

    QString chart; // "web-1.2.0"
    QString appVersion;
    qint64 deployed = 0; // Nanoseconds since the epoch.
    QString description;
    QString notes;
    QString manifest;
    QList<Hook> hooks;
    QJsonObject suppliedValues;
    QJsonObject defaultValues;
};

} // namespace Podhatch
