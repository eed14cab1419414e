#include "ui/kit/painting.h"

#include "ui/kit/style/parts.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QPainter>
#include <QtMath>

namespace Podhatch {

namespace {

void fillRounded(QPainter &painter, const QRectF &area, const QColor &colour)
{
    paintCard(painter, area, colour, {}, area.height() / 2);
}

// Calls back with each digit, and each run between digits, and with where it starts. Returns the width of them all.
qreal placeDigits(const QFontMetricsF &metrics, const QString &text, const auto &place)
{
    const auto isDigit = [&text](qsizetype at) { return text[at] >= u'0' && text[at] <= u'9'; };
    const qreal cell = metrics.horizontalAdvance(u'0');
    qreal x = 0;
    for (qsizetype start = 0, end = 0; start < text.size(); start = end) {
        end = start + 1;
        while (end < text.size() && !isDigit(start) && !isDigit(end))
            ++end;
        const QString piece = text.sliced(start, end - start);
        const qreal width = piece.size() == 1 ? metrics.horizontalAdvance(piece[0]) : metrics.horizontalAdvance(piece);
        const qreal room = isDigit(start) ? cell : width;
        place(piece, x + (room - width) / 2);
        x += room;
    }
    return x;
}

} // namespace

void paintCard(QPainter &painter, const QRectF &area, const QColor &ground, const QColor &line, qreal corner)
{
    const qreal inset = line.isValid() ? 0.5 : 0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(line.isValid() ? QPen(line) : QPen(Qt::NoPen));
    painter.setBrush(ground.isValid() ? QBrush(ground) : QBrush());
    painter.drawRoundedRect(area.adjusted(inset, inset, -inset, -inset), corner - inset, corner - inset);
    painter.restore();
}

int numberWidth(const QFont &font, const QString &text)
{
    return qCeil(placeDigits(QFontMetricsF(font), text, [](const QString &, qreal) {}));
}

void paintNumber(QPainter &painter, const QRect &area, const QString &text, Qt::Alignment alignment)
{
    constexpr qsizetype longestNumber = 40;
    const QFontMetricsF metrics(painter.font());
    const int width = text.size() <= longestNumber ? numberWidth(painter.font(), text) : area.width() + 1;
    if (!(alignment & Qt::AlignVertical_Mask))
        alignment |= Qt::AlignVCenter;
    if (width > area.width() || text.isRightToLeft()) {
        painter.drawText(area, int(alignment) | Qt::TextSingleLine,
                         metrics.elidedText(text, Qt::ElideRight, area.width()));
        return;
    }
    const QRect box = QStyle::alignedRect(painter.layoutDirection(), alignment, {width, qCeil(metrics.height())}, area);
    placeDigits(metrics, text, [&](const QString &piece, qreal x) {
        painter.drawText(QPointF(box.left() + x, box.top() + metrics.ascent()), piece);
    });
}

QSize pillSize(const QFont &font, const QString &text)
{
    const QFontMetrics metrics(font);
    return {metrics.horizontalAdvance(text) + 4 * Metric::step, metrics.height() + Metric::step / 2};
}

void paintPill(QPainter &painter, const QRect &area, const QString &text, Tone tone)
{
    fillRounded(painter, area, tintOf(tone));
    painter.save();
    painter.setPen(colourOf(tone));
    painter.drawText(area, Qt::AlignCenter,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, area.width() - 2 * Metric::step));
    painter.restore();
}

void paintDot(QPainter &painter, QPointF centre, const QColor &colour)
{
    fillRounded(painter, {centre - QPointF(4, 4), QSizeF(8, 8)}, colour);
}

void paintMeter(QPainter &painter, const QRectF &area, double fraction, Tone tone)
{
    QRectF bar(area.left(), area.center().y() - 2, area.width(), 4);
    fillRounded(painter, bar, colourOf(Token::Line));
    bar.setWidth(bar.width() * std::clamp(fraction, 0.0, 1.0));
    fillRounded(painter, bar, colourOf(tone));
}

void paintChevron(QPainter &painter, QPointF centre, Qt::ArrowType direction, const QColor &colour)
{
    const qreal tip = direction == Qt::DownArrow || direction == Qt::RightArrow ? 1.75 : -1.75;
    QPolygonF points{{-3.5, -tip}, {0, tip}, {3.5, -tip}};
    for (QPointF &point : points)
        point = centre + (direction == Qt::LeftArrow || direction == Qt::RightArrow ? point.transposed() : point);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points);
    painter.restore();
}

void paintFocusRing(QPainter &painter, const QRect &area)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colourOf(Token::Accent), 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(QRectF(area).adjusted(1, 1, -1, -1), Metric::corner - 1, Metric::corner - 1);
    painter.restore();
}

void makePrimary(QAbstractButton &button, bool isPrimary)
{
    button.setProperty(Parts::primaryProperty, isPrimary);
    button.update();
}

void makeDestructive(QAbstractButton &button)
{
    button.setProperty(Parts::destructiveProperty, true);
    button.update();
}

void showChevron(QAbstractButton &button)
{
    button.setProperty(Parts::chevronProperty, true);
    button.updateGeometry();
}

void greySelectionWithoutFocus(QAbstractItemView &view)
{
    view.setProperty(Parts::greyingProperty, true);
}

} // namespace Podhatch
