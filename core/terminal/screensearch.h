#pragma once

#include "core/terminal/selection.h"

#include <QUrl>

namespace Podhatch {

// These read a wrapped line as one.

// The nearest match that starts before `from`, or with `forward` after it. The search goes round the end.
Selection findInScreen(const Screen &screen, const QString &text, Qt::CaseSensitivity sensitivity, CellPosition from,
                       bool forward);

struct ScreenLink
{
    QUrl url; // Only ever http or https.
    Selection cells;
};
std::optional<ScreenLink> linkAt(const Screen &screen, CellPosition at);

} // namespace Podhatch
