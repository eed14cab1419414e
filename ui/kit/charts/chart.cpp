#include "ui/kit/charts/chart.h"

#include "core/base/tr.h"
#include "ui/kit/painting.h"

#include <QDateTime>
#include <QPainter>

#include <cmath>

namespace Podhatch {

namespace {

constexpr int plotHeight = 16 * Metric::step;

QFont axisFont(QFont font)
{
    font.setPixelSize(std::max(qRound(QFontInfo(font).pixelSize() * 0.85), 10));
    font.setWeight(QFont::Normal);
    return font;
}

QString lengthText(int seconds)
{
    return seconds % 3600 == 0 ? Tr::tr("%1 h").arg(seconds / 3600) : Tr::tr("%1 min").arg(seconds / 60);
}

class ChartPainter
{
public:
    ChartPainter(QPainter &painter, const QRectF &area, const Chart &chart)
        : m_painter(painter)
        , m_chart(chart)
        , m_metrics(painter.font())
        , m_area(area)
        , m_span(double(chart.end - chart.length), 0, chart.length, chart.top())
    {
        const qreal gutter = m_metrics.horizontalAdvance(QStringLiteral("000Mi")) + 2 * Metric::step;
        m_plot =
            QRectF(std::round(area.left() + gutter), std::round(area.top() + m_metrics.height() / 2 + Metric::step),
                   std::round(area.width() - gutter) - 2, plotHeight);
    }

    void paintAxes() const
    {
        for (const double share : {0.0, 0.5, 1.0}) {
            const qreal y = yOf(m_span.height() * share);
            // The middle line would run through the name of a request or a limit.
            if (share != 0.5 || !(isWithin(m_chart.gauge.request) || isWithin(m_chart.gauge.limit)))
                m_painter.fillRect(QRectF(m_plot.left(), y, m_plot.width(), 1), colourOf(Token::Line));
            write(QRectF(m_area.left(), y - m_metrics.height() / 2, m_plot.left() - m_area.left() - 6,
                         m_metrics.height()),
                  Qt::AlignRight, m_chart.valueText(m_span.height() * share), Tone::Muted);
        }
        const QRectF below(m_plot.left(), m_plot.bottom() + 3, m_plot.width(), m_metrics.height());
        write(below, Qt::AlignLeft, Tr::tr("%1 ago").arg(lengthText(m_chart.length)), Tone::Muted);
        write(below, Qt::AlignRight, Tr::tr("now"), Tone::Muted);
    }

    void paintLine() const { paintTrace(m_painter, m_plot, m_chart.trace, m_span, Tone::Accent); }

    // The names go on the left, away from the latest values, and side by side in case the lines are close.
    void paintBounds() const
    {
        const Gauge &gauge = m_chart.gauge;
        qreal x = m_plot.left() + Metric::step;
        if (gauge.request == gauge.limit) {
            paintBound(gauge.limit, Tr::tr("request and limit"), Tone::Bad, x);
            return;
        }
        paintBound(gauge.limit, m_chart.limitName, Tone::Bad, x);
        paintBound(gauge.request, Tr::tr("request"), Tone::Muted, x);
    }

    void paintReading(QPointF pointer) const
    {
        const double time = m_span.left() + m_span.width() * (pointer.x() - m_plot.left()) / m_plot.width();
        const auto distance = [time](const QPointF &point) { return std::abs(point.x() - time); };
        const auto nearest = std::ranges::min_element(m_chart.trace.points, {}, distance);
        if (nearest == m_chart.trace.points.cend() || nearest->x() < m_span.left() || nearest->x() > m_span.right()
            || distance(*nearest) > m_chart.trace.longestStep / 2)
            return;
        const qreal x = m_plot.left() + m_plot.width() * (nearest->x() - m_span.left()) / m_span.width();
        m_painter.fillRect(QRectF(std::floor(x), m_plot.top(), 1, m_plot.height()), colourOf(Token::Outline));
        paintDot(m_painter, {x, yOf(nearest->y())}, colourOf(Tone::Accent));

        const QTime clock = QDateTime::fromSecsSinceEpoch(qint64(nearest->x())).time();
        const QString text =
            Tr::tr("%1 at %2")
                .arg(m_chart.valueText(nearest->y()), clock.toString(m_chart.length > 3600 ? u"HH:mm" : u"HH:mm:ss"));
        QRectF label(0, m_plot.top() + 2, std::ceil(m_metrics.horizontalAdvance(text)) + 3 * Metric::step,
                     std::ceil(m_metrics.height()) + 6);
        label.moveLeft(std::round(x > m_plot.center().x() ? x - label.width() - 8 : x + 8));
        paintCard(m_painter, label, colourOf(Token::Page), colourOf(Token::Edge));
        write(label, Qt::AlignHCenter, text, Tone::Text);
    }

private:
    bool isWithin(double bound) const { return bound > 0 && bound <= m_span.height(); }
    qreal yOf(double value) const { return std::round(m_plot.bottom() - m_plot.height() * value / m_span.height()); }

    void write(const QRectF &area, Qt::Alignment side, const QString &text, Tone tone) const
    {
        m_painter.setPen(colourOf(tone));
        m_painter.drawText(area, int(side | Qt::AlignVCenter) | Qt::TextDontClip, text);
    }

    void paintBound(double value, const QString &name, Tone tone, qreal &x) const
    {
        if (!isWithin(value))
            return;
        // A limit is coloured only when it has been near, so that a calm chart has no red in it.
        if (m_chart.trace.highest() < 0.8 * value)
            tone = Tone::Muted;
        else if (tone == Tone::Bad && m_chart.trace.highest() < 0.9 * value)
            tone = Tone::Warning;
        const qreal y = yOf(value) + 0.5;
        QPen pen(colourOf(tone), 1);
        pen.setDashPattern({3, 3});
        m_painter.setPen(pen);
        m_painter.drawLine(QPointF(m_plot.left(), y), QPointF(m_plot.right(), y));
        const QString text = name + u' ' + m_chart.valueText(value);
        const qreal height = m_metrics.height();
        const QRectF label(x, y - m_plot.top() < height ? y + 1 : y - height - 1, m_metrics.horizontalAdvance(text),
                           height);
        QColor ground = colourOf(Token::Panel); // So that the name can be read where the line crosses it.
        ground.setAlphaF(0.85F);
        paintCard(m_painter, label.adjusted(-3, 0, 3, 0), ground, {}, 3);
        write(label, Qt::AlignLeft, text, tone);
        x = label.right() + 3 * Metric::step;
    }

    QPainter &m_painter;
    const Chart &m_chart;
    const QFontMetricsF m_metrics;
    const QRectF m_area;
    const QRectF m_span;
    QRectF m_plot;
};

} // namespace

int Chart::heightFor(const QFont &font)
{
    return plotHeight + QFontMetrics(axisFont(font)).height() * 3 / 2 + 2 * Metric::step;
}

double Chart::top() const
{
    const double highest = std::max(trace.highest(), gauge.used);
    double least = std::max(highest * 1.1, unit == Unit::Cores ? 0.01 : 1024.0 * 1024);
    for (const double bound : {gauge.request, gauge.limit}) {
        if (bound <= 12 * highest)
            least = std::max(least, bound);
    }
    if (gauge.limit >= highest && gauge.limit > 0)
        least = std::min(least, gauge.limit);
    // Halves of these are round too.
    const double base = unit == Unit::Cores ? 10 : 2;
    const double power = std::pow(base, std::floor(std::log(least) / std::log(base)));
    const QList<double> factors =
        unit == Unit::Cores ? QList<double>{1, 2, 3, 4, 5, 6, 8} : QList<double>{1, 1.25, 1.5};
    for (const double factor : factors) {
        if (power * factor >= least * 0.9999)
            return std::max(power * factor, least);
    }
    return power * base;
}

QString Chart::valueText(double value) const
{
    return unit == Unit::Cores ? cpuText(value) : memoryText(value);
}

QString Chart::summary() const
{
    if (trace.points.isEmpty())
        return {};
    double sum = 0;
    for (const QPointF &point : trace.points)
        sum += point.y();
    if (trace.points.size() == 1)
        return Tr::tr("One reading so far");
    return Tr::tr("Peak %1, mean %2").arg(valueText(trace.highest()), valueText(sum / double(trace.points.size())));
}

void paintChart(QPainter &painter, const QRectF &area, const Chart &chart, std::optional<QPointF> pointer)
{
    if (chart.length <= 0 || area.width() < 30 * Metric::step)
        return;
    painter.save();
    painter.setFont(axisFont(painter.font()));
    const ChartPainter parts(painter, area, chart);
    parts.paintAxes();
    parts.paintLine();
    parts.paintBounds();
    if (pointer && area.contains(*pointer))
        parts.paintReading(*pointer);
    painter.restore();
}

} // namespace Podhatch
