#pragma once

#include "core/logs/logbuffer.h"

namespace Podhatch {

// A log put in the order of time. Each source's lines keep their own order, and a stack trace stays with its line.
struct LogOrder
{
    static std::optional<LogOrder> of(const LogBuffer &lines); // Nothing if they are in order already.

    qint64 newNumberOf(qint64 number) const;

    LogBuffer buffer;
    qint64 first;
    QList<quint32> places; // Where each line has gone, counted from `first`.
};

} // namespace Podhatch
