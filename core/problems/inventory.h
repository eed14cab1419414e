#pragma once

#include "core/problems/item.h"
#include "core/usage/figures.h"

#include <QHash>

namespace Podhatch {

using ItemKey = std::pair<QString, QString>; // The namespace and the name.

// One list, in one namespace or in all.
struct Shelf
{
    Source source = Source::Pods;
    ResourceKind kind;
    QString namespaceName = {};
    bool isSettled = false;          // It has arrived or failed.
    std::optional<Error> error = {}; // The items, if there are any, are then out of date.
    QHash<ItemKey, ItemPtr> items = {};
};

// All that a survey has read. A copy is cheap, and may go to another thread.
struct Inventory
{
    ClusterPtr cluster;
    QStringList namespaces; // None for all.
    ResourceKinds kinds;    // From discovery.
    QList<Shelf> shelves;
    QList<Shelf> leftovers;     // Custom resources that are being deleted.
    UsageFiguresPtr usage;      // Of claims. It may be null.
    QList<Unchecked> unchecked; // Besides the shelves.
    bool hasLists = false;      // Every shelf is there, and has settled.
    bool hasUsage = false;
    bool hasLeftovers = false;
};

} // namespace Podhatch
