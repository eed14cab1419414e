#pragma once

#include "ui/kit/charts/sparkline.h"
#include "ui/kit/charts/usagebar.h"

namespace Podhatch {

// One measure over time, with its axes and with lines for its request and limit.
struct Chart
{
    enum class Unit { Cores, Bytes };

    static int heightFor(const QFont &font);

    double top() const; // A round value. It leaves out a request or limit so high that the line would be flat.
    QString valueText(double value) const;
    QString summary() const; // The chart in words. Empty if it has no points.
    bool operator==(const Chart &) const = default;

    Trace trace;
    Unit unit = Unit::Cores;
    Gauge gauge;
    QString limitName;
    qint64 end = 0; // Seconds since the epoch.
    int length = 0;
};

// It uses the painter's font. With the pointer inside `area`, it also shows the value and time there.
void paintChart(QPainter &painter, const QRectF &area, const Chart &chart, std::optional<QPointF> pointer = {});

} // namespace Podhatch
