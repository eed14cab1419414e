#pragma once

#include <QString>

namespace Podhatch {

enum class Health {
    Unknown, // Its kind does not say, so it is neutral.
    Good,
    Done,    // Idle on purpose: finished, suspended or scaled to zero.
    Waiting, // Not ready, or on its way.
    Bad,
};

inline bool isUnhealthy(Health health)
{
    return health == Health::Waiting || health == Health::Bad;
}

// How an object is doing.
struct Verdict
{
    Health health = Health::Unknown;
    QString reason = {}; // For people, unless all is well. It may quote the cluster, so it is not printable yet.
};

} // namespace Podhatch
