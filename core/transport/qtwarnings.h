#pragma once

class QString;

namespace Podhatch {

// Qt prints lines of its own when a connection is cut. Ours say the same and name the cause, so Qt's are dropped.
void dropQtNetworkWarnings();

bool isQtWarningAboutACut(const char *category, const QString &text); // One of them has no category, only its text.

} // namespace Podhatch
