#pragma once

#include <QColor>
#include <QRect>

class QPainter;

namespace Podhatch {

// Draws a line or block character so that it meets its neighbours, which a font's own seldom do.
// Returns false for any other character.
bool drawBoxCharacter(QPainter &painter, const QRect &cell, char32_t code, const QColor &colour);

} // namespace Podhatch
