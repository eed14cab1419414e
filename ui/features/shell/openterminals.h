#pragma once

#include "ui/features/shell/terminaltab.h"

namespace Podhatch {

// Opens one tab, with a pane for each launch.
void openTerminals(Desk &desk, const ClusterPtr &cluster, const QList<ShellLaunch> &launches,
                   TerminalTab::Kind kind = TerminalTab::Kind::Shells);

} // namespace Podhatch
