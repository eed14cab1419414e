#pragma once

#include "core/logs/logbuffer.h"

namespace Podhatch {

// How many lines were written when, by the nodes' clocks. A stack trace counts as part of its line.
struct LogHistogram
{
    struct Bucket
    {
        qint64 lines = 0;
        qint64 warnings = 0;
        qint64 errors = 0;
        qint64 target = -1; // The number of its first error, or else of its first line.
    };

    static LogHistogram of(const LogRows &rows);
    qsizetype indexOf(qint64 time) const; // -1 if that is in no bucket.

    qint64 start = 0; // In nanoseconds, as is the step.
    qint64 step = 1;
    QList<Bucket> buckets;
    Bucket total;
};

} // namespace Podhatch
