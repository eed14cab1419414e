#pragma once

#include "app/cli/invocation/invocation.h"
#include "core/exec/execwire.h"

namespace Podhatch {

// Runs a command with this program's input, output and terminal, and returns its exit status.
// `hasStarted` is set once a connection has opened, after which the command may have run.
Result<int> relayExec(Invocation &run, const ClusterPtr &cluster, ExecRequest request, bool &hasStarted);

} // namespace Podhatch
