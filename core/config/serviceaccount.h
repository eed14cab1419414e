#pragma once

#include "core/config/context.h"

#include <QProcessEnvironment>

namespace Podhatch {

// The identity that Kubernetes gives a pod, for when Podhatch runs in one and has no kubeconfig.
struct ServiceAccount
{
    // Nothing, unless the variables that Kubernetes sets in a pod are there.
    static std::optional<ServiceAccount> find(const QProcessEnvironment &environment);

    // Blocks on the disk. Nothing, if the pod has no token.
    std::optional<Context> context() const;

    QString server;
    QString namespaceName; // From POD_NAMESPACE, which comes before the account's own.
    QString folder = QStringLiteral("/var/run/secrets/kubernetes.io/serviceaccount");
};

} // namespace Podhatch
