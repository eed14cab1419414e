#pragma once

#include "core/platform/console.h"

#include <QStringList>

#include <optional>

// What the command line prints and asks on its console.
namespace Podhatch::Console {

// Returns false if stdout cannot take it. A failure is remembered.
bool print(QByteArrayView bytes);
bool printFailed();
void printTable(const QList<QStringList> &rows);
// The same with kubectl's least width of a column. `widths` lines up later rows with these.
void printLikeKubectl(const QList<QStringList> &rows, QList<qsizetype> &widths);
void note(const QString &text); // One message on stderr, with the program's name.

std::optional<QString> askPassword(const QString &prompt);

} // namespace Podhatch::Console
