#include "ui/features/files/filestab.h"
#include "ui/features/logs/logtab.h"
#include "ui/features/rollouts/timelinetab.h"
#include "ui/features/shell/terminaltab.h"
#include "ui/window/tabmemory.h"

namespace Podhatch {

QList<TabKind> allTabKinds()
{
    return {
        TerminalTab::tabKind(),
        LogTab::tabKind(),
        FilesTab::tabKind(),
        TimelineTab::tabKind(),
    };
}

} // namespace Podhatch
