#pragma once

#include "core/api/cluster.h"

namespace Podhatch {

struct ContainerRef
{
    QString namespaceName;
    QString pod;
    QString container;

    QString text() const; // "pod/container", printable.
    bool operator==(const ContainerRef &) const = default;
};

// What choosing a container to enter needs to know.
struct Pod
{
    struct Container
    {
        QString name;
        QString state; // "running", or why it is not.
        bool isRunning() const { return state == u"running"; }
    };

    static Job<Pod> *fetch(const ClusterPtr &cluster, const QString &namespaceName, const QString &name,
                           QObject *owner);

    // The running container of that name, or the default one if `wanted` is empty.
    Result<ContainerRef> choose(const QString &wanted) const;

    QString namespaceName;
    QString name;
    QString phase;
    QList<Container> containers; // Init and ephemeral ones only while they run.
    QString defaultContainer;
};

// Fetches the pod and chooses. A role may allow exec without allowing to read pods: the server then chooses.
Job<ContainerRef> *resolveContainer(const ClusterPtr &cluster, const ContainerRef &wanted, QObject *owner);

} // namespace Podhatch
