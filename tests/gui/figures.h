#pragma once

#include "tests/support/sandbox.h"

#include <QElapsedTimer>
#include <QTextStream>
#include <QTimer>

#include <ctime>

namespace Podhatch {

// For the classes named *Bench, which scripts/bench runs and CTest does not.
inline void printFigure(const char *name, double value)
{
    QTextStream(stdout) << "FIGURE " << name << ' ' << value << Qt::endl;
}

// "VmRSS" is the present size, and "VmHWM" the peak.
inline double residentMegabytes(const QByteArray &field)
{
    const QByteArray status = contentOf(QStringLiteral("/proc/self/status"));
    return status.mid(status.indexOf(field)).simplified().split(' ').at(1).toDouble() * 1024 / 1e6;
}

// The longest time for which this thread has not run its events.
class StallMeter
{
public:
    StallMeter()
    {
        m_timer.callOnTimeout([this] {
            m_longest = std::max(m_longest, m_sinceTick.restart());
            const double now = threadSeconds();
            m_busiest = std::max(m_busiest, now - std::exchange(m_usedAtTick, now));
        });
        m_timer.start(1);
        m_sinceTick.start();
    }

    double seconds() const { return double(std::max(m_longest, m_sinceTick.elapsed())) / 1000; }

    double busySeconds() const { return m_busiest; } // Without the time that it waited for a core.

private:
    static double threadSeconds()
    {
        timespec used{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
        return double(used.tv_sec) + double(used.tv_nsec) / 1e9;
    }

    QTimer m_timer;
    QElapsedTimer m_sinceTick;
    qint64 m_longest = 0;
    double m_busiest = 0;
    double m_usedAtTick = threadSeconds();
};

} // namespace Podhatch
