#pragma once

#include <QString>

namespace Podhatch::Lab {

// A Deployment, StatefulSet or DaemonSet in flow style, whose container "main" runs lab.test/busybox. With no pods, its
// revisions cost the node nothing. The fields are YAML, for that container and for the workload's spec.
inline QString rolloutManifest(const QString &kind, const QString &name, int pods, const QString &containerFields = {},
                               const QString &specFields = {})
{
    const bool isDaemonSet = kind == u"DaemonSet";
    const QString replicas = isDaemonSet ? QString() : QStringLiteral("replicas: %1, ").arg(pods);
    const QString nowhere =
        isDaemonSet && pods == 0 ? QStringLiteral("nodeSelector: {lab.test/node: none}, ") : QString();
    return QStringLiteral("{apiVersion: apps/v1, kind: %1, metadata: {name: %2}, spec: {%3selector: {matchLabels: "
                          "{app: %2}}, template: {metadata: {labels: {app: %2}}, spec: {%4dnsPolicy: Default, "
                          "terminationGracePeriodSeconds: 0, containers: [{name: main, image: "
                          "'lab.test/busybox:latest', imagePullPolicy: Never, %5}]}}, %6}}")
        .arg(kind, name, replicas, nowhere, containerFields, specFields);
}

} // namespace Podhatch::Lab
