#pragma once

#include <QStringList>

class QFont;
class QPainter;
class QRect;

namespace Podhatch {

// At least one line, and at most `most`. The last ends in an ellipsis if text is left over.
QStringList wrapped(const QString &text, const QFont &font, int width, int most);
// As many lines as the area holds, in the painter's pen and font.
void paintProse(QPainter &painter, const QRect &area, const QString &text, Qt::Alignment vertical);

} // namespace Podhatch
