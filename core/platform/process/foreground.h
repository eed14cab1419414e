#pragma once

#include "core/base/result.h"

#include <QByteArrayList>

// One command that takes this program's place at the terminal, as it would under env or sudo.
namespace Podhatch::Foreground {

struct Ending
{
    int status = 0;
    int signal = 0; // That which ended it, if any.
};

// Call this once, on the main thread. The command has our streams and our variables, less `unset` and with `set`, which
// holds NAME=VALUE. It gets the signals that we are sent, and is killed if we are. The error is of kind NotFound if
// there is no such program.
Result<Done> start(const QByteArrayList &command, const QStringList &unset, const QByteArrayList &set);
Ending wait(); // Blocks, on any thread.

// Ends this program by that signal, so that its caller sees what it would have seen of the command.
[[noreturn]] void endBy(int signal);

} // namespace Podhatch::Foreground
