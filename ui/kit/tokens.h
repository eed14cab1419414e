#pragma once

#include <QColor>

namespace Podhatch {

// Every colour of the window comes from one of these. looktest checks the contrast of each on its grounds.
enum class Token {
    Page,
    Sidebar,
    Panel,
    Line,
    Text,
    QuietText,
    Accent,
    Selection, // Behind a selected row.
    Well,
    Warning,
    Fault,
    Edge,    // Around a button or a popup.
    Outline, // Around a field or a check box, which nothing else marks.
    DisabledText,
    OnFill,        // Text on a filled button.
    TextSelection, // Behind selected text.
    Screen,        // Behind a terminal.
    Match,         // Behind what a search found.
    CurrentMatch,
    OnMatch,
    ScreenSelection, // This and those after it are translucent, so they suit any ground.
    Hover,
    Pressed,
};

QColor colourOf(Token token); // In the theme of the moment.
QColor colourOf(Token token, bool dark);

// What a user may mark a context with. The settings store these colours, so they never change.
enum class Swatch { Red, Orange, Yellow, Green, Teal, Blue, Purple };
QColor colourOf(Swatch swatch);

QColor terminalColour(int index, bool dark); // One of xterm's 256.
QColor seriesColour(int index);              // For text that tells any number of sources apart.

// In pixels, before scaling. Spacing goes in steps.
namespace Metric {
constexpr int step = 4;
constexpr int row = 30;
constexpr int control = 28; // The height of a button or a field.
constexpr int corner = 6;
} // namespace Metric

} // namespace Podhatch
