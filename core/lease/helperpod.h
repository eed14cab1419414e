#pragma once

#include "core/lease/helperjob.h"

namespace Podhatch {

// A pod that Podhatch runs for itself, in a Job that ends by itself.
struct HelperPod
{
    QString namespaceName;
    QString purpose;           // "node", for its label.
    QString about;             // The name of what it is for, which goes into its own.
    QJsonObject spec;          // The pod's.
    QString container;         // The one to enter. It gets a command that only waits, for which its image needs sh.
    QString policyAdvice = {}; // What to do if Pod Security refuses it.
    std::chrono::milliseconds renewal = HelperJob::usualRenewal;
    QJsonObject resourcesForQuota = {}; // The entered container gets these only if a quota insists on some.
    bool refusesFsGroup = false;        // Also one that admission would add.
};

// Creates the helper and waits until its container runs. If that fails or is cancelled, it deletes what it has made.
Result<LeasePtr> startHelper(const Permit &permit, HelperPod helper, const Worker &worker);

} // namespace Podhatch
