#pragma once

#include "core/kinds/page/pagedraft.h"

namespace Podhatch {

// The path from a service down to ready pods. Where it breaks, the page's trouble says so.

// The part below the service itself. `ports` are those of its ports that matter.
void addPathBelowService(PageDraft &page, PageSection &section, const QJsonObject &service, const QJsonArray &ports,
                         int depth);
// From a route to a service, by the name or the number of a port.
void addPathToService(PageDraft &page, PageSection &section, const Lookup &service, const QJsonValue &port);

QString servicePortText(const QJsonValue &port); // "80 → 8080 (http)". It names nothing twice.

} // namespace Podhatch
