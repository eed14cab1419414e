#pragma once

#include "ui/kit/tokens.h"

#include <QFont>
#include <QIcon>

namespace Podhatch {

enum class Appearance { System, Light, Dark };

// Colours by meaning. Each is readable on the current palette, light or dark.
enum class Tone { Text, Muted, Accent, Good, Warning, Bad };

void installStyle();
void applyAppearance(Appearance appearance);
bool isDark();
QColor colourOf(Tone tone);
QColor tintOf(Tone tone); // The ground of a pill or a banner. Text in any tone is readable on it.
QColor blend(const QColor &base, const QColor &tint, qreal amount);

QFont interfaceFont();                       // Inter if it is installed, at the size that the desktop asks for.
QFont fixedFont(const QString &family = {}); // Without a family: JetBrains Mono, or else the desktop's.

// One of resources/icons, drawn in the tone's colour of the moment and sharp at any scale.
QIcon icon(const char *name, Tone tone = Tone::Text);

} // namespace Podhatch
