#pragma once

#include <QDeadlineTimer>

#include <utility>

namespace Podhatch {

// Decides whether a ping that is due may go. A server that has finished answers one with a reset, which discards
// the output still on its way. So none goes while output flows, and after a large output a silence is at first taken
// for a link that has stalled.
class PingPacer
{
public:
    explicit PingPacer(std::chrono::milliseconds routeTimeout)
        : m_longestStall(routeTimeout * 3 / 4)
    {
    }

    void received(qsizetype size)
    {
        if (size <= 1024)
            return;
        m_isFlowing = true;
        if ((m_sincePing += size) >= (256 << 10))
            m_stall.setRemainingTime(m_longestStall);
    }

    bool allowsPing()
    {
        if (std::exchange(m_isFlowing, false) || !m_stall.hasExpired())
            return false;
        m_sincePing = 0;
        return true;
    }

private:
    std::chrono::milliseconds m_longestStall;
    QDeadlineTimer m_stall;
    qint64 m_sincePing = 0;
    bool m_isFlowing = false;
};

} // namespace Podhatch
