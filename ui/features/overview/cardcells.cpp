#include "ui/features/overview/cardcells.h"

#include "core/base/boundedtext.h"
#include "ui/features/overview/cardlist.h"
#include "ui/features/overview/prose.h"
#include "ui/kit/navigationlook.h"
#include "ui/kit/painting.h"
#include "ui/kit/style/keyboardcues.h"

#include <QPainter>

#include <numeric>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Form = CardColumn::Form;

constexpr int cellPadding = 2 * Metric::step;
constexpr int markRoom = 5 * Metric::step;
constexpr int rowsToMeasure = 100;
constexpr qsizetype longestCell = 600;

// The outer columns keep more distance from the card's edge.
QMargins marginsOf(int column, qsizetype count)
{
    return {column == 0 ? 2 * cellPadding : cellPadding, 0, column == count - 1 ? 2 * cellPadding : cellPadding, 1};
}

bool stretches(Form form)
{
    return form == Form::Words || form == Form::Prose || form == Form::Bar;
}

bool isName(Form form)
{
    return form == Form::Name || form == Form::Lead;
}

QFont fontOf(Form form, QFont font)
{
    if (form == Form::Lead)
        font.setWeight(QFont::DemiBold);
    return font;
}

// Its shape says what its colour does.
void paintRowMark(QPainter &painter, QPoint centre, Tone tone, bool isStale)
{
    const Tone ink = isStale ? Tone::Muted : tone;
    if (tone == Tone::Bad || tone == Tone::Warning)
        icon(tone == Tone::Bad ? "failed" : "warning", ink).paint(&painter, {centre - QPoint(7, 7), QSize(14, 14)});
    else
        paintDot(painter, centre, colourOf(ink));
}

void paintCellWords(QPainter &painter, QRect area, const CardRow::Cell &cell, Qt::TextElideMode mode)
{
    constexpr int flags = int(Qt::AlignVCenter) | Qt::TextSingleLine;
    const QFontMetrics metrics = painter.fontMetrics();
    const QString text = metrics.elidedText(bounded(cell.text, longestCell), mode, area.width());
    painter.drawText(area, flags, text);
    area.setLeft(area.left() + metrics.horizontalAdvance(text) + cellPadding);
    if (area.width() > 4 * cellPadding) {
        painter.setPen(colourOf(Tone::Muted));
        painter.drawText(area, flags, metrics.elidedText(bounded(cell.aside, 100), Qt::ElideRight, area.width()));
    }
}

} // namespace

CardCells::CardCells(CardList &list)
    : QStyledItemDelegate(&list)
    , m_list(list)
{
}

int CardCells::widthOf(int column) const
{
    const CardModel &model = m_list.rows();
    const CardColumn &about = model.columns().at(column);
    const QFont font = fontOf(about.form, m_list.font());
    const QFontMetrics metrics(font);
    // Any row's link must fit, and there are few different ones.
    const int count = about.form == Form::Link ? model.rowCount() : std::min(model.rowCount(), rowsToMeasure);
    QSet<QString> seen;
    int widest = 0;
    for (int row = 0; row < count; ++row) {
        const CardRow &shown = model.rows().at(row);
        const CardRow::Cell &cell = shown.cells.at(column);
        if (cell.text.isEmpty() || seen.contains(cell.text + cell.aside))
            continue;
        seen.insert(cell.text + cell.aside);
        int width = about.form == Form::Number ? numberWidth(font, cell.text)
                                               : metrics.horizontalAdvance(bounded(cell.text, 100));
        if (!cell.aside.isEmpty())
            width += cellPadding + metrics.horizontalAdvance(bounded(cell.aside, 100));
        widest = std::max(widest, width + (isName(about.form) && shown.mark ? markRoom : 0));
    }
    if (widest > 0 && !m_list.horizontalHeader()->isHidden())
        widest = std::max(widest, metrics.horizontalAdvance(about.title));
    const QMargins margins = marginsOf(column, model.columnCount());
    return widest > 0 ? widest + margins.left() + margins.right() + 2 : 0;
}

QList<int> CardCells::columnWidths(int room) const
{
    const QList<CardColumn> &columns = m_list.rows().columns();
    const bool hasProse = std::ranges::count(columns, Form::Prose, &CardColumn::form) > 0;
    QList<int> widths(columns.size());
    int stretching = 0;
    for (int column = 0; column < columns.size(); ++column) {
        const Form form = columns[column].form;
        if (stretches(form))
            ++stretching;
        else if (isName(form))
            widths[column] = std::min(widthOf(column) + cellPadding, room * (hasProse ? 27 : 42) / 100);
        else
            widths[column] = std::min(widthOf(column), form == Form::Link ? room : room / 5);
    }
    const auto left = [&] { return room - std::accumulate(widths.begin(), widths.end(), 0); };
    // The sentence matters more than the figures beside it, which the tool tip has too.
    for (int column = 1; hasProse && column < columns.size() && left() < room * 2 / 5; ++column) {
        if (columns[column].form == Form::Number)
            widths[column] = 0;
    }
    for (int column = 0; column < columns.size(); ++column) {
        if (stretches(columns[column].form))
            widths[column] = std::max(left() / stretching--, 8 * cellPadding);
    }
    return widths;
}

bool CardCells::isRoomy() const
{
    return m_list.rows().columns().first().form == Form::Lead;
}

int CardCells::usualHeight() const
{
    return std::max(Metric::row, m_list.fontMetrics().height() + 2 * Metric::step) + (isRoomy() ? 3 * Metric::step : 0);
}

int CardCells::heightOf(const CardRow &row, const QList<int> &widths)
{
    const QList<CardColumn> &columns = m_list.rows().columns();
    const auto column = int(std::ranges::find(columns, Form::Prose, &CardColumn::form) - columns.begin());
    if (column == columns.size())
        return usualHeight();
    const QMargins margins = marginsOf(column, columns.size());
    const int width = widths[column] - margins.left() - margins.right();
    if (std::exchange(m_measuredWidth, width) != width || m_linesOfText.size() > 10'000)
        m_linesOfText.clear();
    int &lines = m_linesOfText[row.cells[column].text];
    if (lines == 0)
        lines = int(wrapped(row.cells[column].text, m_list.font(), width, isRoomy() ? 8 : 2).size());
    return std::max(usualHeight(), lines * m_list.fontMetrics().lineSpacing() + 3 * Metric::step);
}

void CardCells::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const CardModel &model = m_list.rows();
    const QModelIndex current = m_list.currentIndex();
    const bool hasKeys = m_list.hasFocus() && KeyboardCues::showFocus() && current.row() == index.row();
    const QRect ground = option.rect.adjusted(0, 0, 0, -1);
    painter->save();
    painter->setClipRect(option.rect, Qt::IntersectClip);
    if (hasKeys || m_list.hovered().row() == index.row())
        painter->fillRect(ground, colourOf(hasKeys ? Token::Selection : Token::Hover));
    const QRect area = option.rect - marginsOf(index.column(), model.columnCount());
    if (hasKeys && current.column() == 0) {
        paintCard(*painter, QRect(0, ground.top(), m_list.viewport()->width(), ground.height()), {},
                  colourOf(Token::Accent), Metric::corner - 1);
    } else if (hasKeys && current == index) {
        const QSize size(option.fontMetrics.horizontalAdvance(model.cell(index).text) + 2 * cellPadding,
                         Metric::control);
        paintFocusRing(*painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignRight | Qt::AlignVCenter, size,
                                                     area.adjusted(0, 0, cellPadding, 0)));
    }
    paintContent(*painter, area, index);
    painter->restore();
}

void CardCells::paintContent(QPainter &painter, QRect area, const QModelIndex &index) const
{
    const CardRow &row = m_list.rows().rows().at(index.row());
    const CardRow::Cell &cell = row.cells.at(index.column());
    const Form form = m_list.rows().columns().at(index.column()).form;
    const bool isQuiet = m_list.isStale() || row.isGone;
    QFont font = fontOf(form, m_list.font());
    font.setUnderline(cell.step && m_list.hovered() == index);
    painter.setFont(font);
    painter.setPen(colourOf(isQuiet ? Tone::Muted : cell.tone));
    switch (form) {
    case Form::Name:
    case Form::Lead:
        if (row.mark)
            paintRowMark(painter, {area.left() + 6, area.top() + (area.height() + 1) / 2}, *row.mark, isQuiet);
        area.setLeft(area.left() + (row.mark || form == Form::Lead ? markRoom : 0));
        paintCellWords(painter, area, cell, Qt::ElideMiddle);
        break;
    case Form::Brief:
    case Form::Words:
        paintCellWords(painter, area, cell, Qt::ElideRight);
        break;
    case Form::Prose:
        paintProse(painter, area.adjusted(0, Metric::step, 0, -Metric::step), cell.text, Qt::AlignVCenter);
        break;
    case Form::Number:
        paintNumber(painter, area, cell.text);
        break;
    case Form::Bar: {
        const int forNumber = numberWidth(font, u"100%"_s);
        paintNumber(painter, {area.topLeft(), QSize(forNumber, area.height())}, cell.text);
        area.setLeft(area.left() + forNumber + cellPadding);
        area.setWidth(std::min(area.width(), 30 * Metric::step));
        painter.setOpacity(isQuiet ? 0.4 : 1);
        if (cell.gauge)
            paintUsageBar(painter, area, *cell.gauge);
        break;
    }
    case Form::Link:
        painter.setPen(colourOf(Tone::Accent));
        painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, cell.text);
        break;
    }
}

CardHeader::CardHeader(const CardModel &rows)
    : QHeaderView(Qt::Horizontal)
    , m_rows(rows)
{
    setSectionResizeMode(Fixed);
    setMinimumSectionSize(0);
    setFixedHeight(std::max(Metric::row, fontMetrics().height() + 2 * Metric::step));
}

void CardHeader::paintSection(QPainter *painter, const QRect &rect, int column) const
{
    const CardColumn &about = m_rows.columns().at(column);
    painter->fillRect(rect, colourOf(Token::Page));
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, colourOf(Token::Line));
    painter->setFont(smallerFont(font(), QFont::Medium));
    painter->setPen(colourOf(Tone::Muted));
    painter->drawText(rect - marginsOf(column, m_rows.columnCount()),
                      Qt::AlignVCenter | (about.form == Form::Number ? Qt::AlignRight : Qt::AlignLeft), about.title);
}

} // namespace Podhatch
