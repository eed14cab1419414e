#pragma once

#include "ui/kit/theme.h"

#include <optional>

class QPainter;

namespace Podhatch {

// How much of something is used, in any one unit. A request or a limit of 0 means none.
struct Gauge
{
    std::optional<double> fullness() const; // Of the limit, or else of the request.
    Tone tone() const; // A warning from 80% of the limit, and a fault from 90%. Passing a request is neither.
    bool operator==(const Gauge &) const = default;

    double used = 0;
    double request = 0;
    double limit = 0; // Also a node's allocatable, or a claim's capacity.
};

// A thin bar across the middle of `area`, which should be at least 10 pixels high. Its track ends at the limit, and a
// tick marks the request. With neither there is nothing to measure against, and it paints nothing.
void paintUsageBar(QPainter &painter, const QRectF &area, const Gauge &gauge);

} // namespace Podhatch
