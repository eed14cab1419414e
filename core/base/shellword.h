#pragma once

#include <QString>

namespace Podhatch {

// Any text as one word, which stays text in sh, bash, zsh and fish alike.
QString shellWord(QString text);

} // namespace Podhatch
