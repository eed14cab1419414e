#include "core/containerfiles/linkspeed.h"

#include "core/base/gzip.h"

namespace Podhatch {

namespace {

// Each is under half of what the packer does on text, so a busy or throttled container still gains.
constexpr double belowBusyBoxGzip = 10e6;
constexpr double belowFastestLevel = 20e6;
constexpr double belowUsualLevel = 4e6;
constexpr qint64 leastToJudgeBy = qint64(192) << 10;

} // namespace

bool LinkSpeed::shrinks(QByteArrayView bytes)
{
    const qsizetype size = std::min<qsizetype>(bytes.size(), 32 << 10);
    return gzipped(bytes.sliced((bytes.size() - size) / 2, size), 1).size() < size * 9 / 10;
}

void LinkSpeed::record(qint64 bytesOnWire, const QElapsedTimer &since)
{
    if (bytesOnWire >= leastToJudgeBy)
        m_best = std::max(m_best, double(bytesOnWire) * 1e9 / double(since.nsecsElapsed() + 1));
}

bool LinkSpeed::isSlowerThanRemoteGzip() const
{
    return m_best > 0 && m_best < belowBusyBoxGzip;
}

int LinkSpeed::gzipLevel() const
{
    if (m_best == 0 || m_best >= belowFastestLevel)
        return 0;
    return m_best >= belowUsualLevel ? 1 : 6;
}

} // namespace Podhatch
