#pragma once

#include "core/helm/releasewatch.h"
#include "ui/commands/desk.h"

// Podhatch itself only reads Helm's records. These ask, and then run the user's helm in a tab, over the context's
// route.
namespace Podhatch {

void rollBackRelease(Desk &desk, const ClusterPtr &cluster, const HelmRevision &latest, const HelmRevision &wanted,
                     QWidget *parent);
void uninstallRelease(Desk &desk, const ClusterPtr &cluster, const HelmRevision &latest, QWidget *parent);

} // namespace Podhatch
