#pragma once

#include "core/transfer/planner.h"

namespace Podhatch {

// Streams one file to `target`, from item.stagedSize on, and carries on from where it stopped after each
// interruption. A copy that was spliced, or whose source changed, is compared whole at the end: a source
// that only grew is delivered at its planned size with a warning, and any other starts over.
// If `basis` names the file that the item replaces, only what differs from that may be sent. Such a copy is always
// compared whole, and starts over without the basis if that has changed.
// item.entry is left describing what was copied.
Result<Done> streamFile(Crossing &crossing, PlanItem &item, const QByteArray &target, FileSession::Opening opening,
                        QStringList &warnings, const QByteArray &basis = {});

} // namespace Podhatch
