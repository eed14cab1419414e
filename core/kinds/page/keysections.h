#pragma once

#include "core/kinds/page/pagedraft.h"

namespace Podhatch {

// The keys of a ConfigMap or a Secret, and the certificates among them. A secret value is on the page only while the
// user has it revealed.
void addKeys(PageDraft &page, bool areSecret);

} // namespace Podhatch
