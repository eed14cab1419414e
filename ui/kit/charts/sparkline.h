#pragma once

#include "core/usage/figures.h"
#include "ui/kit/theme.h"

#include <QPointF>

class QPainter;

namespace Podhatch {

// Values over time.
struct Trace
{
    // For example, Trace::of(watch.totalHistory(), &Amounts::cpu, watch.interval()).
    static Trace of(const UsageSamples &samples, double Amounts::*measure, int interval);
    double highest() const;
    bool operator==(const Trace &) const = default;

    QList<QPointF> points;   // x is seconds since the epoch, and ascends.
    double longestStep = 45; // Points further apart are not joined, because nothing was seen between them.
};

// A line with a tint below it. `span` is the times and values at the edges of `area`; its top() is the lowest value.
void paintTrace(QPainter &painter, const QRectF &area, const Trace &trace, const QRectF &span, Tone tone);

// The same without axes, from zero to `top`, or to a little above the highest value if that is 0. The latest point is
// at the right edge.
void paintSparkline(QPainter &painter, const QRectF &area, const Trace &trace, double top = 0,
                    Tone tone = Tone::Accent);

} // namespace Podhatch
