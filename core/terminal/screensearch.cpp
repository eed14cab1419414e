#include "core/terminal/screensearch.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The rows from `first` on that make one line, with the cell of each UTF-16 unit.
struct Paragraph
{
    Paragraph(const Screen &screen, qint64 first, qint64 limit)
    {
        for (end = first; end == first || (end < limit && screen.wraps(end - 1)); ++end) {
            const Line line = screen.line(end);
            const QString row = line.text(0, line.size());
            text += row;
            const bool isSimple = line.combining.empty() && row.size() == line.size()
                               && std::ranges::count(line.codes, Line::wideTail) == 0;
            for (int column = 0; column < line.size(); ++column)
                cells.insert(cells.end(), isSimple ? 1 : size_t(line.text(column, column + 1).size()), {end, column});
            last = {end, line.size()};
        }
    }

    Selection part(qsizetype start, qsizetype size) const
    {
        return {cells.at(size_t(start)), size_t(start + size) < cells.size() ? cells.at(size_t(start + size)) : last};
    }

    QString text;
    std::vector<CellPosition> cells;
    CellPosition last;
    qint64 end = 0;
};

} // namespace

Selection findInScreen(const Screen &screen, const QString &text, Qt::CaseSensitivity sensitivity, CellPosition from,
                       bool forward)
{
    Selection first;
    Selection last;
    Selection before;
    for (qint64 number = screen.isAlternate() ? screen.topLine() : screen.firstLine();
         number < screen.endLine() && !text.isEmpty();) {
        const Paragraph paragraph(screen, number, screen.endLine());
        for (qsizetype at = 0; (at = paragraph.text.indexOf(text, at, sensitivity)) >= 0; at += text.size()) {
            last = paragraph.part(at, text.size());
            if (forward && last.from() > from)
                return last;
            if (first.isEmpty())
                first = last;
            if (last.from() < from)
                before = last;
        }
        number = paragraph.end;
    }
    if (forward)
        return first;
    return before.isEmpty() ? last : before;
}

std::optional<ScreenLink> linkAt(const Screen &screen, CellPosition at)
{
    constexpr int reach = 40; // Rows.
    static const QRegularExpression address(uR"(https?://[^\s<>"'`\p{C}]+)"_s);
    qint64 first = at.line;
    while (first > at.line - reach && screen.wraps(first - 1))
        --first;
    const Paragraph paragraph(screen, first, at.line + reach);
    for (const QRegularExpressionMatch &match : address.globalMatch(paragraph.text)) {
        // The punctuation of the sentence around it.
        QString text = match.captured();
        while (QStringView(u".,;:!?]}").contains(text.back()) || (text.endsWith(u')') && !text.contains(u'(')))
            text.chop(1);
        const ScreenLink link{QUrl(text), paragraph.part(match.capturedStart(), text.size())};
        if (link.cells.from() <= at && at < link.cells.to() && link.url.isValid() && !link.url.host().isEmpty())
            return link;
    }
    return {};
}

} // namespace Podhatch
