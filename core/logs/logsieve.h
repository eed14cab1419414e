#pragma once

#include "core/logs/logfilter.h"

#include <QHash>

namespace Podhatch {

class Worker;

// Passes a log through a filter, a stretch at a time. A line and its stack trace get one verdict, even with other
// containers' lines between them. So a trace that arrives later can bring in a line, or take one out.
class LogSieve
{
public:
    struct Changes
    {
        void applyTo(QList<qint64> &passed) const;

        QList<qint64> added; // Both in order.
        QList<qint64> removed;
        qint64 end = 0; // Where the next stretch starts.
    };

    // A stretch is limited by time, so that a slow filter shows its first matches soon and a quick one seldom stops.
    // `labels` and `clusters` are by source, and may be empty.
    Changes sift(const LogBuffer &buffer, qint64 from, const LogFilter &filter, const QStringList &labels,
                 const QStringList &clusters, const Worker &worker);

private:
    // The latest line of a source, with its trace so far.
    struct Group
    {
        std::vector<qint64> numbers;
        size_t shown = 0; // So many of them have passed.
        LogFilter::Terms met = 0;
    };

    QHash<int, Group> m_groups;
};

} // namespace Podhatch
