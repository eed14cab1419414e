#pragma once

#include <QSize>
#include <QStringList>

#include <functional>
#include <optional>

class QObject;

// The standard streams, and all that the command line needs of POSIX terminals and signals.
namespace Podhatch::Console {

// Returns false if stdout cannot take it. A failure is remembered.
bool print(QByteArrayView bytes);
bool printFailed();
void printError(QByteArrayView bytes);
void printTable(const QList<QStringList> &rows);
// The same with kubectl's least width of a column. `widths` lines up later rows with these.
void printLikeKubectl(const QList<QStringList> &rows, QList<qsizetype> &widths);
void note(const QString &text); // One message on stderr, with the program's name.

bool inputIsTerminal();
bool errorsGoToTerminal();
QByteArray readInput(); // Blocks; empty at the end.
std::optional<QString> askPassword(const QString &prompt);

QSize terminalSize();
// Until leaveRawMode() or the end of the program, even by a signal.
void enterRawMode();
void leaveRawMode();

// The handlers run from the event loop.
void onResize(QObject *context, std::function<void()> handler);
void onInterrupt(QObject *context, std::function<void()> handler); // A second one ends the program.
bool userInterrupted(); // In that handler: whether it was Ctrl-C, and not a shutdown or a closed terminal.

} // namespace Podhatch::Console
