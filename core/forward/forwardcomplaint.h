#pragma once

#include "core/base/error.h"

namespace Podhatch {

// The Error for what a container runtime wrote on a port-forward's error channel, which carries only words.
Error readForwardComplaint(const QByteArray &complaint);

} // namespace Podhatch
