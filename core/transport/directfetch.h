#pragma once

#include "core/route/desktopproxy.h"

namespace Podhatch {

// Gets one page without any proxy, for choosing a route. It follows no redirect. Blocks.
Result<DesktopProxy::Page> fetchDirectly(const QUrl &url, std::chrono::seconds timeout);

} // namespace Podhatch
