#pragma once

#include "ui/browser/toolrequest.h"

class QWidget;

namespace Podhatch {

// Asks, and then deletes, scales or restarts.
void askToChange(const ToolRequest &request, QWidget *parent);

} // namespace Podhatch
