#pragma once

#include "core/transfer/transferrecord.h"

namespace Podhatch {

class Workspace;

// The record for a copy from the command line. It blocks.
// The same command carries on from where it was cut off. What other commands have left at this end is
// removed once it is superseded or old.
TransferRecord::Ptr recordForCommand(Workspace &workspace, const CopyRequest &request);

} // namespace Podhatch
