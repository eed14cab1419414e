#include "core/delta/deltajudge.h"

#include <algorithm>

namespace Podhatch {

namespace {

constexpr int passesAfterScan = 2; // Building the file, and checking it.
constexpr qint64 tellingScan = qint64(32) << 20;
constexpr qint64 smallestTry = qint64(128) << 10;
constexpr double shareOfTries = 0.1;
constexpr DeltaJudge::Seconds mostForTries{2};

double speedOf(qint64 bytes, DeltaJudge::Seconds time)
{
    return double(bytes) / std::max(time.count(), 1e-6);
}

} // namespace

void DeltaJudge::noteScan(qint64 bytes, Seconds time)
{
    m_lastScanSize = bytes;
    m_scanSpeed = std::max(speedOf(bytes, time), 1.0);
    m_spentOnDeltas += time * (1 + passesAfterScan);
}

// A transfer can be slower than its link, but never faster, so the best one counts.
void DeltaJudge::noteSending(qint64 bytes, Seconds time)
{
    m_linkSpeed = std::max(m_linkSpeed, speedOf(bytes, time));
    m_spentSending += time;
}

DeltaJudge::Verdict DeltaJudge::judge(qint64 toScan, qint64 toWrite) const
{
    // The time of a much smaller scan was mostly its round trip.
    if (m_lastScanSize < std::min(toScan / 4, tellingScan))
        return Verdict::Delta;
    const Seconds time = timeOfDelta(toScan, toWrite);
    if (m_spentOnDeltas + time < m_trial)
        return Verdict::Delta;
    if (m_linkSpeed * time.count() > double(toWrite))
        return Verdict::Whole;
    return m_spentSending < timeForTries(toScan, toWrite) ? Verdict::TryTheLink : Verdict::Delta;
}

qint64 DeltaJudge::sizeOfTry(qint64 toScan, qint64 toWrite) const
{
    return std::max(qint64(m_linkSpeed * timeForTries(toScan, toWrite).count()), smallestTry);
}

DeltaJudge::Seconds DeltaJudge::timeOfDelta(qint64 toScan, qint64 toWrite) const
{
    return Seconds((double(toScan) + double(toWrite) * passesAfterScan) / m_scanSpeed);
}

DeltaJudge::Seconds DeltaJudge::timeForTries(qint64 toScan, qint64 toWrite) const
{
    return std::min((m_spentOnDeltas + timeOfDelta(toScan, toWrite)) * shareOfTries, mostForTries);
}

} // namespace Podhatch
