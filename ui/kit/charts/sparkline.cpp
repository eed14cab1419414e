#include "ui/kit/charts/sparkline.h"

#include <QPainter>

namespace Podhatch {

namespace {

void paintStretch(QPainter &painter, QPolygonF line, qreal floor, const QColor &colour)
{
    if (line.boundingRect().width() < 3 && line.boundingRect().height() < 3) { // Too short to be seen.
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(line.last(), 2, 2);
        return;
    }
    QColor tint = colour;
    tint.setAlphaF(0.14F);
    painter.setPen(QPen(colour, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(line);
    const QPointF start = line.first();
    line << QPointF(line.last().x(), floor) << QPointF(start.x(), floor);
    painter.setPen(Qt::NoPen);
    painter.setBrush(tint);
    painter.drawPolygon(line);
}

} // namespace

Trace Trace::of(const UsageSamples &samples, double Amounts::*measure, int interval)
{
    // Another view may have made some of the samples, at a slower pace.
    Trace trace{{}, std::max(3.0 * interval, 90.0)};
    trace.points.reserve(samples.size());
    for (const UsageSample &sample : samples)
        trace.points.emplaceBack(double(sample.time), sample.usage.*measure);
    return trace;
}

double Trace::highest() const
{
    double most = 0;
    for (const QPointF &point : points)
        most = std::max(most, point.y());
    return most;
}

void paintTrace(QPainter &painter, const QRectF &area, const Trace &trace, const QRectF &span, Tone tone)
{
    if (span.isEmpty())
        return;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    QPolygonF line;
    double last = 0;
    for (const QPointF &point : trace.points) {
        if (point.x() < span.left() || point.x() > span.right())
            continue;
        if (!line.isEmpty() && point.x() - last > trace.longestStep)
            paintStretch(painter, std::exchange(line, {}), area.bottom(), colourOf(tone));
        last = point.x();
        const double height = std::clamp((point.y() - span.top()) / span.height(), 0.0, 1.0);
        line << QPointF(area.left() + area.width() * (point.x() - span.left()) / span.width(),
                        area.bottom() - area.height() * height);
    }
    if (!line.isEmpty())
        paintStretch(painter, line, area.bottom(), colourOf(tone));
    painter.restore();
}

void paintSparkline(QPainter &painter, const QRectF &area, const Trace &trace, double top, Tone tone)
{
    const QRectF inside = area.adjusted(2, 2, -2, -2);
    painter.fillRect(QRectF(inside.left(), inside.bottom(), inside.width(), 1), colourOf(Token::Line));
    if (trace.points.isEmpty())
        return;
    const double end = trace.points.last().x();
    const double length = std::max(end - trace.points.first().x(), 60.0);
    const double highest = std::max(top > 0 ? top : trace.highest() * 1.25, trace.highest());
    paintTrace(painter, inside, trace, QRectF(end - length, 0, length, highest > 0 ? highest : 1), tone);
}

} // namespace Podhatch
