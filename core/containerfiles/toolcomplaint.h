#pragma once

#include "core/base/error.h"

#include <optional>

namespace Podhatch {

// A line that a program in a container wrote about a failure. Such programs give the cause only in words.
struct ToolComplaint
{
    // Nothing for an empty line, or for a broken pipe, which only follows from another program's end.
    static std::optional<ToolComplaint> read(const QByteArray &line);

    QString text;   // Printable.
    QString reason; // "Permission denied". Empty if the line does not end in one.
    Error::Kind kind = Error::Kind::File;
};

} // namespace Podhatch
