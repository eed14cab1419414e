#pragma once

#include <QtGlobal>

#include <chrono>

namespace Podhatch {

// Decides whether a delta is faster than sending the whole file, from what one copy has measured so far.
//
// A delta reads both files, builds the new one and checks it. Where disks are slow and the link is fast, that takes
// longer than the link would. The link's speed shows only when bytes cross it, so a small share of the time goes into
// sending some that a delta might have spared.
class DeltaJudge
{
public:
    using Seconds = std::chrono::duration<double>;
    enum class Verdict { Delta, Whole, TryTheLink };

    // Deltas that take less than `trial` altogether are made without a look at the link.
    explicit DeltaJudge(Seconds trial)
        : m_trial(trial)
    {
    }

    void noteScan(qint64 bytes, Seconds time);
    void noteSending(qint64 bytes, Seconds time);

    // For a file of which so much is still to be scanned, and to be written.
    Verdict judge(qint64 toScan, qint64 toWrite) const;
    qint64 sizeOfTry(qint64 toScan, qint64 toWrite) const;

private:
    Seconds timeOfDelta(qint64 toScan, qint64 toWrite) const;
    Seconds timeForTries(qint64 toScan, qint64 toWrite) const;

    const Seconds m_trial;
    Seconds m_spentOnDeltas{0};
    Seconds m_spentSending{0};
    qint64 m_lastScanSize = 0;
    double m_scanSpeed = 1; // Both in bytes a second.
    double m_linkSpeed = 0;
};

} // namespace Podhatch
