#pragma once

#include "core/kinds/page/pagedraft.h"

namespace Podhatch {

void addRules(PageSection &section, const QJsonObject &role);

// The bindings that could concern the page's object. A RoleBinding of any namespace can name a ServiceAccount or a
// ClusterRole, so all are searched where that is allowed. Each comes with its kind.
QList<std::pair<ResourceKind, QJsonObject>> findBindings(PageDraft &page, PageSection &section, bool isEverywhere);

} // namespace Podhatch
