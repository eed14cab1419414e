#pragma once

#include <QRandomGenerator>

#include <algorithm>
#include <chrono>

namespace Podhatch {

// Pauses between attempts that double up to a limit, and are spread so that many clients do not return at once.
class Backoff
{
public:
    explicit Backoff(std::chrono::milliseconds longest = std::chrono::seconds(30))
        : m_longest(longest)
    {
    }

    std::chrono::milliseconds next()
    {
        m_pause = std::clamp(m_pause * 2, std::chrono::milliseconds(800), m_longest);
        return m_pause * QRandomGenerator::global()->bounded(75, 125) / 100;
    }
    void reset() { m_pause = {}; }

private:
    std::chrono::milliseconds m_longest;
    std::chrono::milliseconds m_pause{};
};

} // namespace Podhatch
