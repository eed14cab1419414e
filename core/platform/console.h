#pragma once

#include <QSize>
#include <QString>

#include <functional>
#include <optional>

class QObject;

// This program's standard streams, the terminal behind them, and the signals that come from it.
namespace Podhatch::Console {

bool writeOutput(QByteArrayView bytes); // Blocks. Returns false if stdout cannot take it.
bool canWriteAtOnce(qsizetype size);    // Whether it is certain not to block for so many bytes.
void printError(QByteArrayView bytes);
void surviveClosedOutput(); // Writing to a closed pipe then fails, instead of ending the program.
QByteArray readInput();     // Blocks; empty at the end.

bool inputIsTerminal();
bool errorsGoToTerminal();
QSize terminalSize();
qsizetype widthOf(const QString &text); // In cells: two for a wide character, and none for a combining one.

// Whether this program is in the foreground of a terminal, wherever its streams lead.
bool hasTerminal();
// Blocks until a line has been typed there. There is none at the end of the input.
std::optional<QString> askAtTerminal(const QString &prompt, bool isSecret);

// Both last until leaveRawMode() or the end of the program, even by a signal.
void enterRawMode();
void hideTyping();
void leaveRawMode();

// The handlers run from the event loop.
void onResize(QObject *context, std::function<void()> handler);
void onInterrupt(QObject *context, std::function<void()> handler); // A second one ends the program.
bool userInterrupted(); // In that handler: whether it was Ctrl-C, and not a shutdown or a closed terminal.

} // namespace Podhatch::Console
