#include "ui/features/overview/prose.h"

#include "core/base/boundedtext.h"

#include <QPainter>
#include <QTextLayout>

namespace Podhatch {

QStringList wrapped(const QString &text, const QFont &font, int width, int most)
{
    const QString shown = bounded(text, 1000);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QTextLayout layout(shown, font);
    layout.setTextOption(option);
    layout.beginLayout();
    QStringList lines;
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        if (lines.size() + 1 >= most) {
            lines.append(QFontMetrics(font).elidedText(shown.mid(line.textStart()), Qt::ElideRight, width + 1));
            break;
        }
        line.setLineWidth(width);
        lines.append(shown.mid(line.textStart(), line.textLength()));
    }
    layout.endLayout();
    return lines.isEmpty() ? QStringList{QString()} : lines;
}

void paintProse(QPainter &painter, const QRect &area, const QString &text, Qt::Alignment vertical)
{
    const int spacing = painter.fontMetrics().lineSpacing();
    const QStringList lines = wrapped(text, painter.font(), area.width(), area.height() / spacing);
    const int spare = area.height() - int(lines.size()) * spacing;
    QRect line(area.left(), area.top() + (vertical == Qt::AlignTop ? 0 : spare / 2), area.width(), spacing);
    for (const QString &words : lines) {
        painter.drawText(line, int(Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip, words);
        line.translate(0, spacing);
    }
}

} // namespace Podhatch
