#pragma once

#include <QColor>

namespace Podhatch {

// Every colour of the window comes from one of these.
enum class Token { Page, Sidebar, Panel, Line, Text, QuietText, Accent, Selection, Well, Warning, Fault };

QColor colourOf(Token token); // In the theme of the moment.
QColor colourOf(Token token, bool dark);

// In pixels, before scaling. Spacing goes in steps.
namespace Metric {
constexpr int step = 4;
constexpr int row = 30;
constexpr int control = 28; // The height of a button or a field.
constexpr int corner = 6;
} // namespace Metric

} // namespace Podhatch
