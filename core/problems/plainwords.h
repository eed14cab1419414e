#pragma once

#include <QString>

#include <optional>

// Some causes arrive only as the words of the scheduler, the kubelet or a controller. These functions read them, and
// fall back on the words themselves. Nothing that they return is printable yet.
namespace Podhatch {

// "no node has 8Gi of memory free". The requests are the pod's, and may be 0.
QString whyUnschedulable(const QString &message, double cores, double memory);
QString whyNoImage(const QString &reason, const QString &message); // Empty if the message does not say.
QString whyNotCreated(const QString &message);                     // From a controller that could not create a pod.
QString lastClauses(const QString &message); // The end of an error that each layer has put its own words before.
bool saysNodeIsJoining(const QString &message);

struct MissingSetting
{
    QString reason() const;
    QString text() const; // "the ConfigMap settings does not exist"

    bool isSecret = false;
    QString name;
    QString key = {}; // If only that is missing.
};
std::optional<MissingSetting> missingSettingIn(const QString &message);

struct ProbeFailure
{
    enum class Probe { Readiness, Liveness, Startup };

    Probe probe;
    QString answer; // "status 503". It may be empty.
};
std::optional<ProbeFailure> probeFailureIn(const QString &message);

} // namespace Podhatch
