#pragma once

#include "core/resources/table.h"

namespace Podhatch {

// Servers of different versions give one kind different columns. These put their cells into one table.

// Where each of a server's columns is in `all`, by name. Those that are missing are appended.
QList<int> placeColumns(const QList<TableColumn> &columns, QList<TableColumn> &all);
QStringList placeCells(const QStringList &cells, const QList<int> &places);

} // namespace Podhatch
