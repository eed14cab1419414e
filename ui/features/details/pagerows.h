#pragma once

#include "core/kinds/objectreport.h"
#include "ui/kit/charts/chart.h"

namespace Podhatch {

// One paragraph of a page, as PageView draws it.
struct PageRow
{
    enum class Look { Fact, Heading, OpenFold, ClosedFold, Name };

    bool operator==(const PageRow &) const = default;

    QString key; // It stays the same while the page changes around the row.
    PageFact fact;
    Look look = Look::Fact;
    int gap = 4;                   // Above it.
    int card = 0;                  // Neighbours with one number, other than 0, share a card.
    Health tint = Health::Unknown; // Of its card.
    bool hasShortLabel = false;
    bool hasLongLabel = false;       // It, or another of its section.
    std::optional<Gauge> gauge = {}; // A bar below it.
    std::optional<Chart> chart = {}; // Below it.
};
using PageRows = QList<PageRow>;

// The rows of `usage` go before the section at `usagePlace`.
PageRows rowsOf(const ObjectReport &report, const QSet<QString> &openFolds, const PageRows &usage = {},
                qsizetype usagePlace = 0);
PageRows noteRows(const QString &text);

} // namespace Podhatch
