#pragma once

#include "core/cluster/resourcekind.h"

namespace Podhatch {

// The lists that a survey reads.
enum class Source {
    Pods,
    Deployments,
    StatefulSets,
    DaemonSets,
    ReplicaSets,
    ReplicationControllers,
    ControllerRevisions,
    Jobs,
    CronJobs,
    Services,
    Ingresses,
    HttpRoutes,
    GrpcRoutes,
    ConfigMaps,
    Secrets,
    Claims,
    Quotas,
    Warnings,
    Nodes,
    Namespaces,
    Volumes,
    StorageClasses,
    CustomResources,
};

struct SourceDescription
{
    enum class Role {
        Checked,    // If it cannot be read, the survey says so.
        IfServed,   // The same, for a custom resource. Discovery tells its version.
        WholeOnly,  // The same, but it is read only when all namespaces are.
        Supporting, // It has no problems of its own. A check that misses it says so.
        Swept,      // Many kinds, which the LeftoverSweep reads.
    };

    static const QList<SourceDescription> &all();
    static const SourceDescription &of(Source source);

    bool needsOnlyMetadata() const { return fields.isEmpty(); }

    Source source;
    ResourceKind kind;
    // What Item::json keeps, such as "status.conditions.type". A path passes through lists. All that follows
    // "metadata.annotations." is one name.
    QByteArrayList fields = {};
    Role role = Role::Checked;
    QString fieldSelector = {};
};

} // namespace Podhatch
