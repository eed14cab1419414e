#pragma once

#include <QtGlobal>

namespace Podhatch {

enum class LogLevel : quint8 { None, Trace, Debug, Info, Warning, Error, Fatal };

enum class LogShape : quint8 {
    Plain, // Also JSON that is broken.
    Fields,
    TooDeep, // JSON past the limits of LogFields.
    TooLarge,
};

// The little that is kept of a line's meaning. The rest is read again whenever it is needed.
struct LogMark
{
    LogLevel level = LogLevel::None;
    LogShape shape = LogShape::Plain;
    bool isTrace = false; // It belongs to its container's line before it, and has that line's level.
};

} // namespace Podhatch
