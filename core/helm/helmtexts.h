#pragma once

#include "core/helm/helmmanifest.h"
#include "core/operations/linediff.h"
#include "core/operations/manifest.h"

// A revision as text for people. All of it is printable and fit to be laid out, and takes time to make: use a worker.
namespace Podhatch::HelmTexts {

constexpr qsizetype mostLines = 50'000; // A longer text ends with a line that says how much is left out.

struct Change
{
    QString title; // "Deployment web: changed"
    QList<DiffLine> lines;
};

QString values(const QJsonObject &values, Secrets secrets); // Empty if there are none.
Result<QString> manifest(const HelmRecord &record, Secrets secrets);
QString notes(const HelmRecord &record);                        // Nothing in them is hidden.
QString description(const HelmRecord &record, Secrets secrets); // On one line.

// The supplied values, the chart's defaults, and each object. Empty if none of them differs.
Result<QList<Change>> changes(const HelmRecord &before, const HelmRecord &after, Secrets secrets);

} // namespace Podhatch::HelmTexts
