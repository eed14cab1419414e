#pragma once

#include "core/kinds/page/pagedraft.h"

namespace Podhatch {

// A card for each container, in the order in which they start.
void writePodPage(PageDraft &page);

} // namespace Podhatch
