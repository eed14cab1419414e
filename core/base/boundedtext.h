#pragma once

#include <QString>

namespace Podhatch {

// Laying text out takes time that grows with the square of a character's accents, and room that grows with
// its length. So whatever shows text from a cluster passes it through here first. What is saved, copied or
// printed does not.

// At most `most` UTF-16 units. An ellipsis stands for the middle of a longer text, and for excess accents.
QString bounded(QStringView text, qsizetype most);

// The same for text that is wrapped. A very long word loses its own middle first, so that the sentence around
// it survives, and a long one gains places to break.
QString boundedProse(QStringView text, qsizetype most);

// With a dot for each excess accent, so that every position in the text stays the same.
QString withExcessAccentsMasked(QString text);

// Accents, and whatever else joins the character before it. No script and no emoji needs more than the limit.
constexpr qsizetype longestCharacter = 32; // In UTF-16 units.
bool hasExcessAccents(QStringView text);

} // namespace Podhatch
