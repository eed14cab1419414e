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
    const auto spotOf = [this](LogView::Spot spot) {
        return Spot{m_view.m_document.rowOf(spot.number) - m_view.topRow(), spot.offset};
    };
    const auto [from, to] = std::minmax(m_view.m_anchor, m_view.m_cursor);
    Page shown{.caret = spotOf(m_view.m_cursor), .selectionStart = spotOf(from), .selectionEnd = spotOf(to)};
    for (const LogView::Placed &line : m_view.visibleLines()) {
        shown.numbers.append(line.number);
        shown.rows.append(line.layout->text());
    }
    if (!shown.numbers.contains(m_view.m_cursor.number))
        shown.caret = {m_view.m_follows ? shown.rows.size() - 1 : 0, 0};
    return shown;
}

QRect LogReading::rectOf(Spot spot) const
{
    return m_view.rectOf({m_view.m_document.numberAt(m_view.topRow() + spot.row), int(spot.offset)});
}

AccessibleText::Spot LogReading::spotAt(QPoint point) const
{
    const LogView::Spot spot = m_view.spotAt(point);
    return {m_view.m_document.rowOf(spot.number) - m_view.topRow(), spot.offset};
}

void LogReading::select(Spot from, Spot to)
{
    m_view.m_anchor = {m_view.m_document.numberAt(m_view.topRow() + from.row), int(from.offset)};
    m_view.m_cursor = {m_view.m_document.numberAt(m_view.topRow() + to.row), int(to.offset)};
    m_view.viewport()->update();
}

} // namespace Podhatch
