#pragma once

#include "core/exec/debugcontainer.h"

#include <functional>

namespace Podhatch {

class ProblemNotice;
class Settings;

// Shows that a container lacks a tool, and offers a debug container. `onReady` is called once that runs.
void offerDebugContainer(ProblemNotice &notice, Settings &settings, const ClusterPtr &cluster,
                         const ContainerRef &container, const Error &reason, const std::function<void()> &onReady,
                         DebugPurpose purpose = DebugPurpose::Files);

} // namespace Podhatch
