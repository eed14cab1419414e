#pragma once

namespace Podhatch {

// Qt prints lines of its own when a connection is cut. Ours say the same and name the cause, so Qt's are dropped.
void dropQtNetworkWarnings();

} // namespace Podhatch
