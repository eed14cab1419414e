#pragma once

#include "app/syntax/arguments.h"
#include "core/usage/figures.h"

#include <QMap>

namespace Podhatch {

// As kubectl top prints them, or as JSON. docs/usage.md has the fields.
void printPodUsage(const UsageFigures &figures, const Arguments &arguments);
// `room` has what each node can give, also for nodes without figures.
void printNodeUsage(const UsageFigures &figures, const QMap<QString, Amounts> &room, const Arguments &arguments);

} // namespace Podhatch
