#pragma once

#include "core/auth/credentialsource.h"

namespace Podhatch {

// The ExecCredential that a plugin gets in KUBERNETES_EXEC_INFO. Blocks if it has to read the CA file.
Result<QByteArray> execInfo(const ExecConfig &exec, const ClusterConfig &cluster, bool interactive);

// The ExecCredential that it prints, as JSON or YAML. An error never quotes it.
Result<Credentials> readExecCredential(const QByteArray &output, const ExecConfig &exec);

} // namespace Podhatch
