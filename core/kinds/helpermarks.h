#pragma once

#include <QStringView>

namespace Podhatch {

// How the Jobs and pods that Podhatch runs for itself are known. Administrators rely on both, so they must not change.
constexpr QStringView helperLabel = u"podhatch.app/helper"; // Its value says what the helper is for.
constexpr QStringView helperPrefix = u"podhatch-helper-";   // Of their names.

} // namespace Podhatch
