#pragma once

#include <QByteArrayView>
#include <QElapsedTimer>

namespace Podhatch {

// What one direction of a connection has shown it can carry, and so whether compressing is faster.
class LinkSpeed
{
public:
    static bool shrinks(QByteArrayView bytes); // Judged by a sample.

    // A transfer can be slower than its link, but never faster, so the best one counts.
    void record(qint64 bytesOnWire, const QElapsedTimer &since);
    double bytesPerSecond() const { return m_best; } // 0 until enough has crossed.

    bool isSlowerThanRemoteGzip() const;
    int gzipLevel() const; // For what we pack ourselves; 0 if the link is the faster.

private:
    double m_best = 0;
};

} // namespace Podhatch
