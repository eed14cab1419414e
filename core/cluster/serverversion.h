#pragma once

#include "core/cluster/cluster.h"

#include <QVersionNumber>

namespace Podhatch {

// The version of Kubernetes that a server runs. It costs a request, so it is asked only where it matters.
struct ServerVersion
{
    // The first with debug containers and strict field validation in every cluster.
    static QVersionNumber oldestSupported() { return QVersionNumber(1, 25); }

    static Job<ServerVersion> *fetch(const ClusterPtr &cluster, QObject *owner);

    bool isTooOld() const { return number < oldestSupported(); }
    QString complaint() const; // A sentence that says that it is too old.

    QVersionNumber number;
};

} // namespace Podhatch
