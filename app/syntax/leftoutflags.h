#pragma once

#include "core/base/error.h"

#include <optional>

namespace Podhatch {

// If `spelling`, such as "--token" or "-k", is a flag of kubectl's that Podhatch leaves out: what to do instead.
std::optional<Error> leftOutFlag(const QByteArray &spelling, const QByteArray &command);

} // namespace Podhatch
