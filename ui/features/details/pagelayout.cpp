#include "ui/features/details/pagelayout.h"

#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"
#include "ui/views/resourcetable.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QTextBlock>
#include <QTextFrame>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Look = PageRow::Look;

constexpr int cardSide = 3 * Metric::step; // Between a card's edge and its text.
constexpr int cardTop = 10;
constexpr int markWidth = 4 * Metric::step; // For a dot or a fold's arrow.
constexpr int meterHeight = 2 * Metric::step;
constexpr int gaugeHeight = 3 * Metric::step;

bool isFold(const PageRow &row)
{
    return row.look == Look::OpenFold || row.look == Look::ClosedFold;
}

bool hasDot(const PageRow &row)
{
    return row.fact.health != Health::Unknown && !row.fact.fill;
}

int insetOf(const PageRow &row)
{
    return PageLayout::margin + (row.card != 0 ? cardSide : 0);
}

int indentOf(const PageRow &row)
{
    return insetOf(row) + row.fact.depth * markWidth;
}

// For its bar or its chart.
int roomBelow(const PageRow &row, const QFont &font)
{
    if (row.chart)
        return Chart::heightFor(font);
    return row.gauge ? gaugeHeight : 0;
}

int gapAbove(const PageRow &row, const PageRow &previous)
{
    int gap = row.fact.isVerbatim && previous.fact.isVerbatim ? 0 : row.gap;
    if (row.card != previous.card)
        gap += (row.card != 0 ? cardTop : 0) + (previous.card != 0 ? cardTop : 0);
    if (!previous.fact.detail.isEmpty() && row.look == Look::Fact)
        gap += Metric::step / 2;
    return gap + (previous.fact.fill ? meterHeight : 0);
}

QFont fontOf(const PageRow &row, QFont font)
{
    if (row.fact.isVerbatim) {
        font.setFamilies(fixedFont().families());
        font.setStyleHint(QFont::Monospace);
    }
    if (row.look != Look::Fact)
        font.setWeight(QFont::DemiBold);
    if (row.look == Look::Name)
        font.setPixelSize(qRound(QFontInfo(font).pixelSize() * 1.25));
    return font;
}

QTextCharFormat inkOf(const QFont &font, Tone tone)
{
    QTextCharFormat format;
    format.setFont(font);
    format.setForeground(colourOf(tone));
    return format;
}

Tone toneOfSpan(const PageSpan &span, const PageRow &row)
{
    if (span.link && !isFold(row))
        return Tone::Accent;
    return span.health == Health::Unknown ? Tone::Text : toneOf(span.health);
}

} // namespace

PageLayout::PageLayout(QTextDocument &document)
    : m_document(document)
{
}

void PageLayout::build(const PageRows &rows, int width, int edge)
{
    m_rows = rows;
    m_width = width;
    m_edge = edge;
    m_links.clear();
    QTextCursor cursor(&m_document);
    cursor.beginEditBlock();
    cursor.select(QTextCursor::Document);
    cursor.removeSelectedText();
    for (int index = 0; index < m_rows.size(); ++index) {
        if (index > 0)
            cursor.insertBlock();
        writeRow(cursor, index);
    }
    cursor.endEditBlock();
}

// The label hangs in the block's left margin. The aside is at the right edge if the first line has room for it.
void PageLayout::writeRow(QTextCursor &cursor, int index)
{
    const PageRow &row = m_rows.at(index);
    const PageFact &fact = row.fact;
    const QFont usual = m_document.defaultFont();
    const QFont font = fontOf(row, usual);
    const QFontMetrics metrics(usual);
    const int left = indentOf(row) + (hasDot(row) || isFold(row) ? markWidth : 0);
    const int room = m_width - left - insetOf(row);
    const int usualLabel = metrics.horizontalAdvance(row.hasShortLabel ? u"00m00s "_s : u"Namespace    "_s);
    const int labelWidth = fact.label.isEmpty() ? 0 : std::min(row.hasLongLabel ? room : usualLabel, room / 2);
    const bool labelFits = metrics.horizontalAdvance(fact.label) + Metric::step <= labelWidth;

    QTextBlockFormat block;
    block.setLeftMargin(left + labelWidth);
    block.setTextIndent(-labelWidth);
    block.setRightMargin(insetOf(row) - m_edge);
    block.setTopMargin(index > 0 ? gapAbove(row, m_rows.at(index - 1)) + roomBelow(m_rows.at(index - 1), usual) : 0);
    block.setLineHeight(1, QTextBlockFormat::LineDistanceHeight);
    QList<QTextOption::Tab> tabs;
    if (labelFits)
        tabs.append({qreal(labelWidth), QTextOption::LeftTab});
    // A right tab would count the lines below the aside as part of it.
    const int asideStart = room - 2 - metrics.horizontalAdvance(fact.aside);
    const int beforeAside = asideStart - 3 * Metric::step;
    tabs.append({qreal(asideStart), QTextOption::LeftTab});
    block.setTabPositions(tabs);
    cursor.setBlockFormat(block);

    const QTextCharFormat quiet = inkOf(usual, Tone::Muted);
    if (!fact.label.isEmpty())
        cursor.insertText(fact.label + (labelFits ? QChar(u'\t') : QChar(QChar::LineSeparator)), quiet);
    int used = labelWidth;
    for (const PageSpan &span : fact.value) {
        QTextCharFormat format = inkOf(font, toneOfSpan(span, row));
        const int start = cursor.position();
        if (span.link) {
            format.setAnchor(true);
            format.setAnchorHref(QString::number(m_links.size()));
        }
        // In a list of objects, a name gives up its middle to keep its state beside it.
        const bool givesWay = span.link && fact.value.size() == 1 && !fact.aside.isEmpty() && beforeAside > room / 2;
        const QString text =
            givesWay ? QFontMetrics(font).elidedText(span.text, Qt::ElideMiddle, beforeAside - used - 2) : span.text;
        if (text != span.text)
            format.setToolTip(plainToolTip(span.text));
        cursor.insertText(text, format);
        if (span.link && !span.text.isEmpty())
            m_links.append({index, start, cursor.position(), *span.link});
        used += QFontMetrics(font).horizontalAdvance(text);
    }
    const bool isAsideBelow = !fact.aside.isEmpty() && (used > beforeAside || (!labelFits && !fact.label.isEmpty()));
    const QString newLine = QChar(QChar::LineSeparator);
    if (!fact.aside.isEmpty()) {
        const bool isAlarming = isUnhealthy(fact.health) && !fact.fill;
        cursor.insertText((isAsideBelow ? newLine : u"\t"_s) + fact.aside,
                          isAlarming ? inkOf(usual, toneOf(fact.health)) : quiet);
    }
    if (!fact.detail.isEmpty())
        cursor.insertText((isAsideBelow ? u" · "_s : newLine) + fact.detail, quiet);
}

void PageLayout::setPadding(int top, int bottom)
{
    QTextFrameFormat format = m_document.rootFrame()->frameFormat();
    format.setMargin(0);
    format.setTopMargin(top + (!m_rows.isEmpty() && m_rows.first().card != 0 ? cardTop : 0));
    format.setBottomMargin(bottom);
    if (format != m_document.rootFrame()->frameFormat())
        m_document.rootFrame()->setFrameFormat(format);
}

QRectF PageLayout::areaOf(int row) const
{
    return m_document.documentLayout()->blockBoundingRect(m_document.findBlockByNumber(row));
}

QRectF PageLayout::areaBelow(int index) const
{
    const PageRow &row = m_rows.at(index);
    return {qreal(indentOf(row)), areaOf(index).bottom(), qreal(m_width - indentOf(row) - insetOf(row)),
            qreal(roomBelow(row, m_document.defaultFont()))};
}

bool PageLayout::hasChartAt(QPointF point) const
{
    const int row = rowAt(point.y());
    return row >= 0 && m_rows.at(row).chart && areaBelow(row).contains(point);
}

int PageLayout::rowAt(qreal y) const
{
    int row = -1;
    while (row + 1 < m_rows.size() && areaOf(row + 1).top() <= y)
        ++row;
    return row;
}

int PageLayout::rowWithKey(const QString &key) const
{
    const auto found = std::ranges::find(m_rows, key, &PageRow::key);
    return found == m_rows.end() ? -1 : int(found - m_rows.begin());
}

void PageLayout::paintCards(QPainter &painter) const
{
    for (int first = 0, last = 0; first < m_rows.size(); first = ++last) {
        const PageRow &row = m_rows.at(first);
        while (last + 1 < m_rows.size() && m_rows.at(last + 1).card == row.card)
            ++last;
        if (row.card == 0)
            continue;
        const QRectF area(QPointF(margin, qRound(areaOf(first).top()) - cardTop),
                          QPointF(m_width - margin, qRound(areaBelow(last).bottom()) + cardTop));
        const bool isTinted = row.tint != Health::Unknown;
        const QColor ground = isTinted
                                ? blend(colourOf(Token::Page), colourOf(toneOf(row.tint)), isDark() ? 0.14 : 0.08)
                                : colourOf(Token::Page);
        paintCard(painter, area, ground, isTinted ? QColor() : colourOf(Token::Line));
    }
}

void PageLayout::paintShapes(QPainter &painter, std::optional<QPointF> pointer) const
{
    painter.setFont(m_document.defaultFont());
    paintCards(painter);
    const qreal middle = QFontMetricsF(m_document.defaultFont()).height() / 2;
    for (int index = 0; index < m_rows.size(); ++index) {
        const PageRow &row = m_rows.at(index);
        if (row.gauge)
            paintUsageBar(painter, areaBelow(index), *row.gauge);
        if (row.chart)
            paintChart(painter, areaBelow(index), *row.chart, pointer);
        if (!hasDot(row) && !isFold(row) && !row.fact.fill)
            continue;
        const QRectF area = areaOf(index);
        const QPointF mark(indentOf(row) + Metric::step, area.top() + middle + 0.5);
        if (isFold(row))
            paintChevron(painter, mark, row.look == Look::OpenFold ? Qt::DownArrow : Qt::RightArrow,
                         colourOf(Token::QuietText));
        else if (row.fact.fill)
            paintMeter(painter,
                       QRectF(indentOf(row), area.bottom(), m_width - indentOf(row) - insetOf(row), meterHeight),
                       *row.fact.fill, row.fact.health == Health::Unknown ? Tone::Accent : toneOf(row.fact.health));
        else
            paintDot(painter, mark, colourOf(toneOf(row.fact.health)));
    }
}

} // namespace Podhatch
