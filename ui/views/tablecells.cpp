#include "ui/views/tablecells.h"

#include "ui/kit/painting.h"
#include "ui/views/contextcolour.h"
#include "ui/views/resourcetable.h"

#include <QPainter>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Clock = ResourceModel::Column::Clock;

constexpr int dotRoom = 4 * Metric::step;
constexpr qint64 recentSeconds = 3600;

bool isPlaceholder(const QString &text)
{
    return text.isEmpty() || text == "N/A"_L1 || (text.startsWith(u'<') && text.endsWith(u'>'));
}

bool isQuantity(const QString &text)
{
    static const QRegularExpression quantity(uR"(\A-?\d+(\.\d+)?([%m]|[kKMGTPE]i?)?\z)"_s);
    return text.contains(quantity) || parseAge(text);
}

// "7 (19m ago)"
bool hasRestartedLately(const QString &restarts)
{
    return parseAge(restarts.section(u'(', 1).section(u' ', 0, 0)).value_or(recentSeconds) < recentSeconds;
}

QFont pillFont(QFont font)
{
    if (font.pointSizeF() > 0)
        font.setPointSizeF(font.pointSizeF() * 0.92);
    return font;
}

QString markWord(const ContextMarks &marks)
{
    if (marks.isProduction)
        return ResourceTable::tr("production");
    return marks.isReadOnly ? ResourceTable::tr("read-only") : QString();
}

void paintWords(QPainter &painter, const QRect &area, const QString &text, Qt::TextElideMode mode)
{
    painter.drawText(area, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, mode, area.width()));
}

} // namespace

TableCells::TableCells(const ResourceModel &rows, QObject *parent)
    : BoundedCells(parent)
    , m_rows(rows)
{
}

void TableCells::startOver()
{
    m_forms.clear();
    for (const ResourceModel::Column &column : m_rows.columns()) {
        if (column.clock != Clock::None || column.isFigure())
            m_forms.append(Form::Number);
        else
            m_forms.append(column.cell < 0 || column.id == "Name"_L1 ? Form::Text : Form::Unsettled);
    }
}

int TableCells::survey(int column, int firstRow, int endRow, const QFont &font)
{
    const ResourceModel::Column &surveyed = m_rows.columns().at(column);
    if (surveyed.isFigure())
        return m_figures->width(surveyed.figure, font) + 2 * margin;
    // A cluster that answers late must not widen the column.
    if (surveyed.isCluster()) {
        int widest = 0;
        for (int part = 0; part < m_rows.parts().size(); ++part)
            widest = std::max(widest, widthOfCluster(part, font));
        return widest + 2 * margin;
    }
    const Clock clock = surveyed.clock;
    Form &form = m_forms[column];
    // An age must not widen its column as it ticks.
    int width = clock == Clock::None ? 0 : QFontMetrics(font).horizontalAdvance(u"0m00s"_s) + 2 * margin;
    for (int row = firstRow; row < endRow; ++row) {
        const QModelIndex index = m_rows.index(row, column);
        if (const QString text = textOf(index); clock == Clock::None && form != Form::Text && !isPlaceholder(text))
            form = column != m_healthColumn && isQuantity(text) ? Form::Number : Form::Text;
        width = std::max(width, widthOf(index, font));
    }
    return width;
}

int TableCells::numberRoom(int column, const QFont &font) const
{
    const int figure = m_rows.columns().value(column).figure;
    return figure < 0 ? 0 : m_figures->numberRoom(figure, font);
}

int TableCells::widthOfCluster(int part, const QFont &font) const
{
    const QString mark = markWord(m_marks.value(part));
    return dotRoom + QFontMetrics(font).horizontalAdvance(m_rows.parts().at(part).name) + Metric::step
         + (mark.isEmpty() ? 0 : pillSize(pillFont(font), mark).width() + Metric::step);
}

// The time of the last restart is left to the colour and the tool tip.
QString TableCells::textOf(const QModelIndex &index) const
{
    const QString text = displayText(index.data(), {});
    return m_rows.columns().at(index.column()).clock == Clock::AgeInBrackets ? text.section(u' ', 0, 0) : text;
}

int TableCells::widthOf(const QModelIndex &index, const QFont &font) const
{
    const QString text = textOf(index);
    const int words =
        holdsNumbers(index.column()) ? numberWidth(font, text) : QFontMetrics(font).horizontalAdvance(text);
    return words + 2 * margin + (index.column() == m_healthColumn ? dotRoom : 0) + Metric::step;
}

QSize TableCells::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    return {widthOf(index, option.font), std::max(Metric::row, option.fontMetrics.height() + 2 * Metric::step)};
}

void TableCells::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const QRect area = option.rect.adjusted(margin, 0, -margin, -1);
    if (index.column() == m_healthColumn) {
        paintHealth(*painter, area, index);
        return;
    }
    const ResourceModel::Column &column = m_rows.columns().at(index.column());
    if (column.isFigure()) {
        m_figures->paint(*painter, area, column.figure, index.row());
        return;
    }
    if (column.isCluster()) {
        paintCluster(*painter, area, index);
        return;
    }
    const QString text = textOf(index);
    const bool isStale = m_rows.isStale(index.row());
    const bool isAge = column.clock == Clock::Age || column.clock == Clock::Created;
    const bool isQuiet = isStale || isAge || column.cell < 0 || text == "0"_L1 || isPlaceholder(text);
    const bool isAlarming =
        !isQuiet && column.clock == Clock::AgeInBrackets && hasRestartedLately(index.data().toString());
    painter->setPen(colourOf(isQuiet ? Token::QuietText : Token::Text));
    if (isAlarming) {
        QFont bold = option.font;
        bold.setBold(true);
        painter->setFont(bold);
        painter->setPen(colourOf(Token::Fault));
    }
    if (holdsNumbers(index.column()))
        paintNumber(*painter, area, text);
    else if (column.id == "Ready"_L1)
        paintNumber(*painter, area, text, Qt::AlignLeft);
    else
        paintWords(*painter, area, text,
                   column.id == "Name"_L1 || column.id == "Object"_L1 ? Qt::ElideMiddle : Qt::ElideRight);
    if (isAlarming)
        painter->setFont(option.font);
}

// A context's colour is a stripe, as on its tabs, since a dot would read as health.
void TableCells::paintCluster(QPainter &painter, QRect area, const QModelIndex &index) const
{
    const ContextMarks marks = m_marks.value(m_rows.partOf(index.row()));
    const bool isStale = m_rows.isStale(index.row());
    const QColor colour = colourOf(marks);
    paintCard(painter, QRectF(area.left(), area.center().y() - 6, 4, 14),
              colour.isValid() ? colour : colourOf(Token::Edge), {}, 2);
    area.setLeft(area.left() + dotRoom - Metric::step);
    const QString name = textOf(index);
    const QFont usual = painter.font();
    if (const QString mark = markWord(marks); !mark.isEmpty()) {
        const QSize size = pillSize(pillFont(usual), mark);
        const int words = std::clamp(area.width() - size.width() - 2 * Metric::step, 0,
                                     painter.fontMetrics().horizontalAdvance(name) + 1);
        // In a narrow column the name matters more.
        if (words >= std::min(painter.fontMetrics().horizontalAdvance(name), size.width())) {
            painter.setFont(pillFont(usual));
            paintPill(painter,
                      QStyle::alignedRect(Qt::LeftToRight, Qt::AlignLeft | Qt::AlignVCenter, size,
                                          area.adjusted(words + 2 * Metric::step, 0, 0, 0)),
                      mark, marks.isProduction ? Tone::Bad : Tone::Muted);
            painter.setFont(usual);
            area.setWidth(words);
        }
    }
    painter.setPen(colourOf(isStale ? Token::QuietText : Token::Text));
    paintWords(painter, area, name, Qt::ElideMiddle);
}

// A status that is well has a dot, and any other a pill. A name stays a name, with a dot or a sign before it.
void TableCells::paintHealth(QPainter &painter, QRect area, const QModelIndex &index) const
{
    const QString text = textOf(index);
    const Health health = m_rows.health(index.row());
    const bool isStale = m_rows.isStale(index.row());
    const Tone tone = isStale ? Tone::Muted : toneOf(health);
    const bool isName = m_rows.columns().at(index.column()).id == "Name"_L1;
    if (health != Health::Good && !isName && !text.isEmpty()) {
        const QFont usual = painter.font();
        painter.setFont(pillFont(usual));
        const QSize size = pillSize(painter.font(), text).boundedTo({area.width() + Metric::step, area.height()});
        paintPill(painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignLeft | Qt::AlignVCenter, size, area), text,
                  tone);
        painter.setFont(usual);
        return;
    }
    const QPoint centre(area.left() + Metric::step, area.top() + (area.height() + 1) / 2);
    if (isUnhealthy(health))
        icon(health == Health::Bad ? "failed" : "warning", tone)
            .paint(&painter, {centre - QPoint(7, 7), QSize(14, 14)});
    else
        paintDot(painter, centre, colourOf(tone));
    painter.setPen(colourOf(isStale ? Token::QuietText : Token::Text));
    area.setLeft(area.left() + dotRoom);
    paintWords(painter, area, text, isName ? Qt::ElideMiddle : Qt::ElideRight);
}

} // namespace Podhatch
