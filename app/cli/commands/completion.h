#pragma once

#include <QByteArrayList>

namespace Podhatch {

// Serves the scripts in installers/completion. The words are a command line of either program, unquoted, up to and
// including the word being typed. It prints one candidate a line, and returns `completeWithFiles` if the shell should
// add local files.
int printCompletions(const QByteArrayList &words);

constexpr int completeWithFiles = 3;

} // namespace Podhatch
