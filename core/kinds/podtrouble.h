#pragma once

#include <QJsonObject>
#include <QStringList>

namespace Podhatch {

// In plain, printable words. Empty for a pod that is ready.
QStringList whyNotReady(const QJsonObject &json);
QString describeTermination(const QJsonValue &terminated); // "exit status 137 (OOMKilled), 5m ago"
QString probeText(const QJsonValue &probe);                // "GET /healthz on port 80". It is not printable yet.

} // namespace Podhatch
