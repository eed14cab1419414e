#pragma once

#include "app/cli/invocation/invocation.h"

namespace Podhatch {

// The operand of exec, logs and port-forward. These need the invocation to be connected.

// Reads POD, NAMESPACE/POD or KIND/NAME. `subresource` is that of a pod which the command is going to use.
Result<ObjectRef> objectNamed(Invocation &run, const QByteArray &operand, const QString &subresource);

// These two wait for a pod of a workload or a service, as long as --pod-running-timeout says.
Result<QString> awaitRunningPod(Invocation &run, const ObjectRef &object); // Gives its name.
Result<Done> awaitStartedPod(Invocation &run, const ObjectRef &object);    // It may have ended since.

// The pod that exec enters, with the container of -c.
Result<ContainerRef> containerToEnter(Invocation &run, const QByteArray &operand);

} // namespace Podhatch
