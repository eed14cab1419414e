#include "ui/features/logs/logreading.h"

#include "ui/features/logs/logview.h"

namespace Podhatch {

LogReading::LogReading(LogView &view)
    : AccessibleText(view, Role::Log)
    , m_view(view)
{
}

// The caret is where the user last put it. While that is out of sight, it is on the newest line of a log that is
// followed, and else on the top line.
AccessibleText::Page LogReading::page() const
{
    Page shown;
    for (const LogView::Placed &line : m_view.visibleLines()) {
        shown.numbers.append(line.number);
        shown.rows.append(line.laid->layout.text().replace(QChar::LineSeparator, u'\n'));
    }
    const auto spotOf = [&shown](LogView::Spot spot) {
        const qsizetype row = std::ranges::lower_bound(shown.numbers, spot.number) - shown.numbers.begin();
        return Spot{row, shown.numbers.value(row, -1) == spot.number ? spot.offset : 0};
    };
    const auto [from, to] = std::minmax(m_view.m_anchor, m_view.m_cursor);
    shown.selectionStart = spotOf(from);
    shown.selectionEnd = spotOf(to);
    if (shown.numbers.contains(m_view.m_cursor.number))
        shown.caret = spotOf(m_view.m_cursor);
    else
        shown.caret = {m_view.m_follows ? shown.rows.size() - 1 : 0, 0};
    return shown;
}

qint64 LogReading::numberAt(qsizetype row) const
{
    return page().numbers.value(row, m_view.m_document.buffer().end());
}

QRect LogReading::rectOf(Spot spot) const
{
    return m_view.rectOf({numberAt(spot.row), int(spot.offset)});
}

AccessibleText::Spot LogReading::spotAt(QPoint point) const
{
    const LogView::Spot spot = m_view.spotAt(point);
    const QList<qint64> numbers = page().numbers;
    return {std::ranges::lower_bound(numbers, spot.number) - numbers.begin(), spot.offset};
}

void LogReading::select(Spot from, Spot to)
{
    m_view.m_anchor = {numberAt(from.row), int(from.offset)};
    m_view.setCaret({numberAt(to.row), int(to.offset)}, true);
}

} // namespace Podhatch
