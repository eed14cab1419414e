#include "core/problems/source.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

ResourceKind sourceKind(const QString &group, const QString &kind, const QString &resource)
{
    ResourceKind made{group, u"v1"_s, resource, kind};
    made.isScalable = kind == "Deployment"_L1 || kind == "StatefulSet"_L1 || kind.startsWith("Replica"_L1);
    return made;
}

ResourceKind outsideNamespaces(ResourceKind kind)
{
    kind.isNamespaced = false;
    return kind;
}

QByteArrayList podFields()
{
    QByteArrayList fields{"metadata.deletionTimestamp",
                          "spec.nodeName",
                          "spec.priority",
                          "spec.overhead",
                          "spec.resources",
                          "spec.restartPolicy",
                          "spec.readinessGates",
                          "spec.volumes.configMap",
                          "spec.volumes.secret",
                          "spec.volumes.projected.sources.configMap",
                          "spec.volumes.projected.sources.secret",
                          "status.phase",
                          "status.reason",
                          "status.message",
                          "status.startTime",
                          "status.nominatedNodeName",
                          "status.conditions"};
    for (const char *field :
         {"name", "image", "resources", "restartPolicy", "readinessProbe", "livenessProbe", "startupProbe"})
        fields << "spec.containers."_ba + field << "spec.initContainers."_ba + field;
    for (const char *field : {"name", "state", "lastState", "ready", "started", "restartCount"})
        fields << "status.containerStatuses."_ba + field << "status.initContainerStatuses."_ba + field;
    return fields;
}

QList<SourceDescription> describeSources()
{
    using Role = SourceDescription::Role;
    const QString apps = u"apps"_s;
    const QString gateway = u"gateway.networking.k8s.io"_s;
    const QByteArrayList workload{"metadata.generation", "metadata.annotations.podhatch.app/paused-update-strategy",
                                  "spec.replicas",       "spec.paused",
                                  "spec.updateStrategy", "status"};
    const QByteArrayList replicas{"spec.replicas", "status.readyReplicas", "status.conditions"};
    const QByteArrayList route{"spec.rules.backendRefs"};
    // Without the time of the last heartbeat, which would make each one a change.
    const QByteArrayList node{"spec.unschedulable",        "status.allocatable.cpu",
                              "status.allocatable.memory", "status.conditions.type",
                              "status.conditions.status",  "status.conditions.reason",
                              "status.conditions.message", "status.conditions.lastTransitionTime"};
    return {
        {Source::Pods, ResourceKind::pods(), podFields()},
        {Source::Deployments, sourceKind(apps, u"Deployment"_s, u"deployments"_s), workload},
        {Source::StatefulSets, sourceKind(apps, u"StatefulSet"_s, u"statefulsets"_s), workload},
        {Source::DaemonSets, sourceKind(apps, u"DaemonSet"_s, u"daemonsets"_s), workload},
        {Source::ReplicaSets, ResourceKind::replicaSets(), replicas},
        {Source::ReplicationControllers, sourceKind({}, u"ReplicationController"_s, u"replicationcontrollers"_s),
         replicas},
        {Source::ControllerRevisions,
         sourceKind(apps, u"ControllerRevision"_s, u"controllerrevisions"_s),
         {"revision"},
         Role::Supporting},
        {Source::Jobs,
         ResourceKind::jobs(),
         {"metadata.generateName", "metadata.annotations.podhatch.app/rerun-of", "spec.suspend",
          "spec.activeDeadlineSeconds", "status.conditions", "status.failed", "status.active", "status.startTime"}},
        {Source::CronJobs,
         sourceKind(u"batch"_s, u"CronJob"_s, u"cronjobs"_s),
         {"spec.suspend", "status.lastSuccessfulTime"}},
        {Source::Services,
         sourceKind({}, u"Service"_s, u"services"_s),
         {"spec.type", "spec.selector", "spec.ports.name", "spec.ports.port", "spec.ports.targetPort"}},
        {Source::Ingresses,
         sourceKind(u"networking.k8s.io"_s, u"Ingress"_s, u"ingresses"_s),
         {"spec.defaultBackend", "spec.rules.http.paths.backend"}},
        {Source::HttpRoutes, sourceKind(gateway, u"HTTPRoute"_s, u"httproutes"_s), route, Role::IfServed},
        {Source::GrpcRoutes, sourceKind(gateway, u"GRPCRoute"_s, u"grpcroutes"_s), route, Role::IfServed},
        {Source::ConfigMaps, sourceKind({}, u"ConfigMap"_s, u"configmaps"_s)},
        {Source::Secrets, sourceKind({}, u"Secret"_s, u"secrets"_s)},
        {Source::Claims,
         sourceKind({}, u"PersistentVolumeClaim"_s, u"persistentvolumeclaims"_s),
         {"metadata.annotations.volume.kubernetes.io/selected-node", "spec.accessModes", "spec.storageClassName",
          "spec.volumeName", "spec.volumeMode", "status.phase"}},
        {Source::Quotas, sourceKind({}, u"ResourceQuota"_s, u"resourcequotas"_s), {"status"}},
        {Source::Warnings, ResourceKind::events(), {"reason"}, Role::Checked, u"type=Warning"_s},
        {Source::Nodes, outsideNamespaces(sourceKind({}, u"Node"_s, u"nodes"_s)), node},
        {Source::Namespaces, ResourceKind::namespaces(), {"status.conditions"}, Role::Supporting},
        {Source::Volumes,
         outsideNamespaces(sourceKind({}, u"PersistentVolume"_s, u"persistentvolumes"_s)),
         {},
         Role::WholeOnly},
        {Source::StorageClasses,
         outsideNamespaces(sourceKind(u"storage.k8s.io"_s, u"StorageClass"_s, u"storageclasses"_s)),
         {"volumeBindingMode", "provisioner"},
         Role::Supporting},
        {Source::CustomResources, {}, {}, Role::Swept},
    };
}

} // namespace

const QList<SourceDescription> &SourceDescription::all()
{
    static const QList<SourceDescription> sources = describeSources();
    return sources;
}

const SourceDescription &SourceDescription::of(Source source)
{
    return *std::ranges::find(all(), source, &SourceDescription::source);
}

} // namespace Podhatch
