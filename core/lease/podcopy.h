#pragma once

#include "core/lease/helperpod.h"

// What the copy of a pod looks like. Nothing here asks the cluster.
namespace Podhatch {

// The container that crashes, or else the default one.
QString containerToDebug(const Pod &pod);

// What a copy runs as the original does, beside the shell: all the other containers, or for an init container only
// those that come before it. It may be empty.
QList<Pod::Container> companionsOf(const Pod &pod, const QString &container);

// The container's command and arguments as a line for sh, in which $(NAME) has become the shell's own variable.
QString commandLineOf(const QJsonObject &container);

// An empty image means the container's own.
HelperPod copyOfPod(const QJsonObject &json, const Pod::Container &container, const QString &image);

} // namespace Podhatch
