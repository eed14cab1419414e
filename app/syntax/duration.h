#pragma once

#include <QString>

#include <chrono>
#include <optional>

namespace Podhatch {

// A length of time as Go writes it, such as 1.5h, 2m30s or 300ms, or with the d and y of a table's ages. It is
// rounded up to a millisecond, and may not be negative.
std::optional<std::chrono::milliseconds> parseDuration(const QString &text);

} // namespace Podhatch
