#pragma once

#include "ui/views/contextpage.h"

namespace Podhatch {

// Every page that is not a table of one kind, in the order of the sidebar.
QList<PageKind> allPageKinds();

} // namespace Podhatch
