#pragma once

#include "ui/commands/toolrequest.h"

class QWidget;

namespace Podhatch {

// Asks, and then deletes, scales or restarts.
void askToChange(const ToolRequest &request, QWidget *parent);

} // namespace Podhatch
