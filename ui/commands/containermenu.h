#pragma once

#include "core/cluster/objectref.h"
#include "core/kinds/pod.h"

#include <QPoint>

class QWidget;

namespace Podhatch {

// Calls `chosen` with the pod's only container, or asks in a menu.
void chooseContainer(const ClusterPtr &cluster, const ObjectRef &pod, QWidget *parent, QPoint menuPosition,
                     const std::function<void(const ContainerRef &)> &chosen);

} // namespace Podhatch
