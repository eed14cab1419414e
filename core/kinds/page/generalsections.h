#pragma once

#include "core/kinds/observed.h"
#include "core/kinds/page/pagedraft.h"

namespace Podhatch {

// What every page has.
void addOwners(PageDraft &page);
void addEvents(PageDraft &page); // Newest first.
void addConditions(PageDraft &page, const QList<Condition> &conditions);
void addLabelsAndAnnotations(PageDraft &page, bool hidesAnnotations);

// For a kind without a page of its own: the columns that the server prints for it, and the objects that it owns.
void writeGeneralPage(PageDraft &page);

} // namespace Podhatch
