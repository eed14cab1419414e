#include "ui/kit/charts/usagebar.h"

#include "ui/kit/painting.h"

#include <QPainter>

#include <cmath>

namespace Podhatch {

std::optional<double> Gauge::fullness() const
{
    const double whole = limit > 0 ? limit : request;
    return whole > 0 ? std::optional(used / whole) : std::nullopt;
}

Tone Gauge::tone() const
{
    if (limit <= 0 || used < 0.8 * limit)
        return Tone::Accent;
    return used < 0.9 * limit ? Tone::Warning : Tone::Bad;
}

void paintUsageBar(QPainter &painter, const QRectF &area, const Gauge &gauge)
{
    // Without a limit, the track leaves room to pass the request.
    const double whole = gauge.limit > 0 ? gauge.limit : std::max(gauge.request * 1.5, gauge.used);
    if (!gauge.fullness() || area.width() < 2 * Metric::step)
        return;
    const qreal middle = std::round(area.center().y());
    paintMeter(painter, QRectF(area.left(), middle - 2, area.width(), 4), std::clamp(gauge.used / whole, 0.0, 1.0),
               gauge.tone());
    if (gauge.request > 0 && gauge.request < whole) {
        const qreal x = std::round(area.left() + (area.width() - 1) * gauge.request / whole);
        painter.fillRect(QRectF(x, middle - 4, 1, 8), colourOf(Token::QuietText));
    }
}

} // namespace Podhatch
