#include "core/logs/loghistogram.h"

namespace Podhatch {

namespace {

constexpr qint64 mostBuckets = 120;
constexpr qint64 fewestBuckets = 40;

qint64 roundStepFor(qint64 span)
{
    qint64 step = 0;
    for (const qint64 milliseconds : {10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10'000, 30'000, 60'000, 120'000,
                                      300'000, 600'000, 1'800'000, 3'600'000, 10'800'000}) {
        step = milliseconds * 1'000'000;
        if (span / step < mostBuckets - 1)
            return step;
    }
    while (span / step >= mostBuckets - 1)
        step *= 2;
    return step;
}

void countIn(LogHistogram::Bucket &bucket, qint64 number, LogLevel level)
{
    const bool isFirstError = level >= LogLevel::Error && bucket.errors++ == 0;
    if (bucket.lines++ == 0 || isFirstError)
        bucket.target = number;
    bucket.warnings += level == LogLevel::Warning ? 1 : 0;
}

} // namespace

LogHistogram LogHistogram::of(const LogRows &rows)
{
    const auto forEachLine = [&rows](const auto &visit) {
        for (qint64 row = 0, count = rows.count(); row < count; ++row) {
            const qint64 number = rows.numberAt(row);
            if (const LogBuffer::Line line = rows.buffer.at(number); line.standsAlone() && !line.isRemark)
                visit(number, line);
        }
    };
    LogHistogram histogram;
    qint64 earliest = std::numeric_limits<qint64>::max();
    qint64 latest = 0;
    forEachLine([&](qint64 number, const LogBuffer::Line &line) {
        countIn(histogram.total, number, line.mark.level);
        earliest = line.time > 0 ? std::min(earliest, line.time) : earliest;
        latest = std::max(latest, line.time);
    });
    if (latest == 0)
        return histogram;
    histogram.step = roundStepFor(latest - earliest);
    histogram.start = earliest - earliest % histogram.step;
    histogram.buckets.resize(std::max((latest - histogram.start) / histogram.step + 1, fewestBuckets));
    forEachLine([&histogram](qint64 number, const LogBuffer::Line &line) {
        if (const qsizetype index = histogram.indexOf(line.time); index >= 0)
            countIn(histogram.buckets[index], number, line.mark.level);
    });
    return histogram;
}

qsizetype LogHistogram::indexOf(qint64 time) const
{
    return time >= start && (time - start) / step < buckets.size() ? (time - start) / step : -1;
}

} // namespace Podhatch
