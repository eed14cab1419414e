#include "ui/features/logs/logstrip.h"

#include "core/base/timestamp.h"
#include "core/threads/threads.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"

#include <QDateTime>
#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

using namespace Qt::StringLiterals;

namespace Podhatch {

LogStrip::LogStrip(const LogDocument &document, QWidget *parent)
    : QWidget(parent)
    , m_document(document)
    , m_recount([this](QObject *owner) { return count(owner); })
{
    setObjectName("logStrip");
    setAccessibleName(tr("Lines over time"));
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
    setCursor(Qt::PointingHandCursor);
    connect(&document, &LogDocument::changed, &m_recount, &Recount::soon);
    connect(&document, &LogDocument::refiltered, &m_recount, &Recount::anew);
    connect(&document, &LogDocument::renumbered, this, [this](const LogDocument::Renumbering &newNumberOf) {
        for (LogHistogram::Bucket &bucket : m_histogram.buckets)
            bucket.target = newNumberOf(bucket.target);
    });
}

QObject *LogStrip::count(QObject *owner)
{
    // A filter that is far from done will report again.
    if (!isVisible() || m_document.unfilteredCount() > 50'000)
        return nullptr;
    return runOnWorker<LogHistogram>(owner, [rows = m_document.rows()](Worker &) { return LogHistogram::of(rows); })
        ->then([this](const Result<LogHistogram> &histogram) {
            m_histogram = *histogram;
            update();
            emit counted();
        });
}

void LogStrip::setPlace(qint64 from, qint64 to, qint64 current)
{
    m_from = std::min(from, to);
    m_to = std::max(from, to);
    m_current = current;
    update();
}

QSize LogStrip::sizeHint() const
{
    return {300, Metric::control};
}

QString LogStrip::timeText(qint64 time) const
{
    const QDateTime moment = QDateTime::fromMSecsSinceEpoch(time / 1'000'000);
    if (m_histogram.step * m_histogram.buckets.size() > 86'400 * nanosecondsPerSecond)
        return moment.toString(u"MM-dd HH:mm");
    return moment.toString(m_histogram.step < nanosecondsPerSecond / 10 ? u"HH:mm:ss.zzz"_s : u"HH:mm:ss"_s);
}

QString LogStrip::describe(qsizetype index) const
{
    const LogHistogram::Bucket &bucket = m_histogram.buckets[index];
    QStringList parts{timeText(m_histogram.start + index * m_histogram.step), countOfLines(bucket.lines)};
    if (bucket.errors > 0)
        parts << countOfErrors(bucket.errors);
    if (bucket.warnings > 0)
        parts << (bucket.warnings == 1 ? tr("1 warning") : tr("%L1 warnings").arg(bucket.warnings));
    return parts.join(u" · "_s);
}

// The first and the last time stand beside the bars, if there is room.
QRectF LogStrip::plot() const
{
    const int label = width() < 360 ? 0 : numberWidth(font(), timeText(m_histogram.start)) + 3 * Metric::step;
    return QRectF(rect()).adjusted(label + Metric::step, 1, -label - Metric::step, -4);
}

QRectF LogStrip::slotOf(qsizetype index) const
{
    const QRectF area = plot();
    const qreal width = area.width() / qreal(std::max<qsizetype>(m_histogram.buckets.size(), 1));
    return {area.left() + qreal(index) * width, area.top(), width, area.height()};
}

qsizetype LogStrip::nearestTo(qreal x) const
{
    const QRectF first = slotOf(0);
    const qreal place = (x - first.center().x()) / std::max(first.width(), 0.1);
    qsizetype nearest = -1;
    for (qsizetype index = 0; index < m_histogram.buckets.size(); ++index) {
        if (m_histogram.buckets[index].lines > 0
            && (nearest < 0 || std::abs(qreal(index) - place) < std::abs(qreal(nearest) - place)))
            nearest = index;
    }
    return nearest;
}

void LogStrip::choose(qsizetype index)
{
    if (index < 0 || index >= m_histogram.buckets.size())
        return;
    setAccessibleDescription(describe(index));
    emit chosen(m_histogram.buckets[index].target);
}

bool LogStrip::event(QEvent *event)
{
    if (event->type() == QEvent::Show) {
        m_recount.anew();
    } else if (event->type() == QEvent::Leave) {
        m_hovered = -1;
        update();
    } else if (event->type() == QEvent::ToolTip) {
        const auto *help = static_cast<QHelpEvent *>(event);
        const qsizetype index = nearestTo(help->pos().x());
        QToolTip::showText(help->globalPos(), index < 0 ? QString() : plainToolTip(describe(index)), this);
        return true;
    }
    return QWidget::event(event);
}

void LogStrip::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const QRectF area = plot();
    const qsizetype count = m_histogram.buckets.size();
    painter.fillRect(QRectF(area.left(), area.bottom(), area.width(), 1), colourOf(Token::Line));
    if (count > 0 && area.left() > Metric::step) {
        painter.setPen(colourOf(Tone::Muted));
        const QRect labels = rect().adjusted(2 * Metric::step, 0, -2 * Metric::step, 0);
        paintNumber(painter, labels, timeText(m_histogram.start), Qt::AlignLeft | Qt::AlignVCenter);
        paintNumber(painter, labels, timeText(m_histogram.start + count * m_histogram.step));
    }
    qint64 most = 1;
    for (const LogHistogram::Bucket &bucket : std::as_const(m_histogram.buckets))
        most = std::max(most, bucket.lines);
    for (qsizetype index = 0; index < count; ++index)
        paintBar(painter, index, most);

    if (const qsizetype first = m_histogram.indexOf(m_from); first >= 0) {
        const qsizetype last = m_histogram.indexOf(m_to);
        const qreal start = slotOf(first).left();
        paintCard(painter, QRectF(start, area.bottom() + 1, slotOf(last < 0 ? count - 1 : last).right() - start, 3),
                  colourOf(Token::Accent), {}, 1.5);
    }
    if (hasFocus())
        paintFocusRing(painter, rect());
}

// One error among a million lines must still show, and not by its colour alone: a dot stands above its bar.
void LogStrip::paintBar(QPainter &painter, qsizetype index, qint64 most) const
{
    const LogHistogram::Bucket &bucket = m_histogram.buckets[index];
    if (bucket.lines == 0)
        return;
    const QRectF slot = slotOf(index);
    const int start = qRound(slot.left());
    const int width = std::max(qRound(slot.right()) - start - 1, 1);
    const int bottom = qRound(slot.bottom());
    const auto fill = [&](qint64 lines, int least, const QColor &colour) {
        const int height = std::max(qRound((slot.height() - 6) * qreal(lines) / qreal(most)), least);
        painter.fillRect(start, bottom - height, width, height, colour);
    };
    const int leastError = bucket.errors > 0 ? 2 : 0;
    fill(bucket.lines, 2, blend(colourOf(Token::Page), colourOf(Tone::Muted), index == m_hovered ? 0.9 : 0.45));
    if (bucket.warnings > 0)
        fill(bucket.warnings + bucket.errors, leastError + 2, colourOf(Tone::Warning));
    if (bucket.errors > 0) {
        fill(bucket.errors, leastError, colourOf(Tone::Bad));
        const qreal side = std::min(width + 1, Metric::step);
        paintCard(painter, QRectF(start + (width - side) / 2, slot.top(), side, side), colourOf(Tone::Bad), {},
                  side / 2);
    }
}

void LogStrip::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        const int step = key == Qt::Key_Left ? -1 : 1;
        const qsizetype here = m_histogram.indexOf(m_current);
        qsizetype index = (here < 0 ? m_histogram.buckets.size() : here) + step;
        while (index >= 0 && index < m_histogram.buckets.size() && m_histogram.buckets[index].lines == 0)
            index += step;
        choose(index);
    } else if (key == Qt::Key_Home || key == Qt::Key_End) {
        choose(nearestTo(key == Qt::Key_Home ? 0 : width()));
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Down) {
        emit left();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void LogStrip::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    choose(nearestTo(event->position().x()));
    emit left();
}

void LogStrip::mouseMoveEvent(QMouseEvent *event)
{
    const qsizetype index = nearestTo(event->position().x());
    if (std::exchange(m_hovered, index) == index)
        return;
    if (event->buttons().testFlag(Qt::LeftButton))
        choose(index);
    update();
}

QString countOfLines(qint64 count)
{
    return count == 1 ? LogStrip::tr("1 line") : LogStrip::tr("%Ln lines", nullptr, int(count));
}

QString countOfErrors(qint64 count)
{
    return count == 1 ? LogStrip::tr("1 error") : LogStrip::tr("%Ln errors", nullptr, int(count));
}

} // namespace Podhatch
