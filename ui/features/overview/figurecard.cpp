#include "ui/features/overview/figurecard.h"

#include "core/base/boundedtext.h"
#include "ui/features/overview/prose.h"
#include "ui/kit/charts/usagebar.h"
#include "ui/kit/navigationlook.h"
#include "ui/kit/painting.h"
#include "ui/kit/style/keyboardcues.h"
#include "ui/kit/widgets.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int figurePadding = 14;
constexpr int chartHeight = 14 * Metric::step;
constexpr int widestPitch = 14; // From one square to the next.
constexpr int narrowestPitch = 7;

qsizetype squaresFor(const QList<Figure::Share> &shares, qsizetype each)
{
    qsizetype squares = 0;
    for (const Figure::Share &share : shares)
        squares += (share.second + each - 1) / each;
    return squares;
}

} // namespace

qsizetype thingsPerSquare(const QList<Figure::Share> &shares, qsizetype room)
{
    const qsizetype all = squaresFor(shares, 1);
    if (all <= room)
        return 1;
    const qsizetype usable = std::max<qsizetype>(room - shares.size(), 1); // Rounding up may cost each share one.
    return (all + usable - 1) / usable;
}

FigureCard::FigureCard(const char *objectName)
{
    setObjectName(objectName);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
}

void FigureCard::setFigure(const Figure &figure)
{
    m_figure = figure;
    QStringList words{figure.title, u"%1 %2"_s.arg(figure.value, figure.unit).trimmed(), figure.remark};
    words.removeAll(QString());
    setText(withoutMnemonics(words.join(", "_L1)));
    const QString more = u"%1 %2"_s.arg(figure.note, figure.detail).trimmed();
    setAccessibleDescription(bounded(more, 2000));
    setToolTip(more.isEmpty() ? QString() : plainToolTip(more));
    update();
}

QFont FigureCard::valueFont() const
{
    QFont large = font();
    if (large.pointSizeF() > 0)
        large.setPointSizeF(large.pointSizeF() * 1.8);
    large.setWeight(QFont::DemiBold);
    return large;
}

QSize FigureCard::sizeHint() const
{
    return {160, 2 * figurePadding + fontMetrics().height() + QFontMetrics(valueFont()).height() + chartHeight
                     + Metric::step};
}

void FigureCard::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintCard(painter, rect(), isDown() ? colourOf(Token::Hover) : QColor(),
              colourOf(underMouse() ? Token::Edge : Token::Line));
    if (hasFocus() && KeyboardCues::showFocus())
        paintFocusRing(painter, rect());

    const QRect inside = rect() - (QMargins() + figurePadding);
    const QFontMetrics metrics = fontMetrics();
    QRect line(inside.topLeft(), QSize(inside.width(), metrics.height()));
    painter.setPen(colourOf(m_figure.isStale ? Tone::Muted : m_figure.remarkTone));
    painter.drawText(line, Qt::AlignRight, m_figure.remark);
    const int forTitle = line.width() - metrics.horizontalAdvance(m_figure.remark) - Metric::step;
    painter.setPen(colourOf(Tone::Muted));
    painter.drawText(line, Qt::AlignLeft, metrics.elidedText(m_figure.title, Qt::ElideRight, forTitle));

    const QFontMetrics large(valueFont());
    const QString value = m_figure.value.isEmpty() ? u"–"_s : m_figure.value;
    const int baseline = line.bottom() + 2 + large.ascent();
    const int afterValue = inside.left() + large.horizontalAdvance(value) + Metric::step + 1;
    painter.drawText(afterValue, baseline,
                     metrics.elidedText(m_figure.unit, Qt::ElideRight, width() - afterValue - Metric::step));
    painter.setFont(valueFont());
    painter.setPen(colourOf(m_figure.isStale || m_figure.value.isEmpty() ? Tone::Muted : Tone::Text));
    painter.drawText(inside.left(), baseline, value);

    const QRect chart(inside.left(), inside.bottom() + 3 - chartHeight, inside.width(), chartHeight);
    if (!m_figure.note.isEmpty()) {
        painter.setFont(smallerFont(font()));
        painter.setPen(colourOf(Tone::Muted));
        paintProse(painter, chart, m_figure.note, Qt::AlignTop);
    } else if (!m_figure.squares.isEmpty()) {
        paintSquares(painter, chart);
    } else if (m_figure.trace.points.size() == 1 && m_figure.top > 0) {
        painter.setOpacity(m_figure.isStale ? 0.4 : 1);
        paintUsageBar(painter, QRect(chart.topLeft(), QSize(chart.width(), widestPitch)),
                      {m_figure.trace.highest(), 0, m_figure.top});
    } else if (!m_figure.trace.points.isEmpty()) {
        paintSparkline(painter, chart, m_figure.trace, m_figure.top, m_figure.isStale ? Tone::Muted : Tone::Accent);
    }
}

// The squares shrink as they multiply. Once they are small, each stands for several.
void FigureCard::paintSquares(QPainter &painter, const QRect &area) const
{
    const auto roomAt = [&area](int pitch) { return qsizetype((area.width() + 2) / pitch) * (area.height() / pitch); };
    int pitch = widestPitch;
    while (pitch > narrowestPitch && roomAt(pitch) < squaresFor(m_figure.squares, 1))
        --pitch;
    const qsizetype each = thingsPerSquare(m_figure.squares, roomAt(pitch));
    const int perLine = std::max((area.width() + 2) / pitch, 1);
    const int side = pitch - (pitch > 10 ? 3 : 2);
    int placed = 0;
    for (const auto &[tone, count] : m_figure.squares) {
        // What is well stays pale, so that the eye finds the rest.
        const bool isPale = tone == Tone::Good || tone == Tone::Muted;
        const QColor colour =
            blend(colourOf(Token::Page), colourOf(m_figure.isStale ? Tone::Muted : tone), isPale ? 0.45 : 1);
        for (qsizetype left = count; left > 0; left -= each, ++placed) {
            const QPoint corner = area.topLeft() + QPoint(placed % perLine, placed / perLine) * pitch;
            paintCard(painter, QRect(corner, QSize(side, side)), colour, {}, side / 4.0);
        }
    }
}

} // namespace Podhatch
