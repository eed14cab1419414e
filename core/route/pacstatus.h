#pragma once

namespace Podhatch {

// The exit statuses of podhatch-pac. With the first two, it prints the answer or the exception.
enum class PacStatus { Answered = 0, Threw = 10, OutOfTime = 11, OutOfMemory = 12 };

} // namespace Podhatch
