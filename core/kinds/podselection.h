#pragma once

#include "core/cluster/resourcekind.h"

#include <QJsonObject>

#include <optional>

namespace Podhatch {

// Which pods belong to an object. With neither selector, none does.
struct PodSelection
{
    static PodSelection ownedBy(const QJsonObject &workload); // Those that its spec.selector matches and that it owns.

    QString labelSelector = {};
    QString fieldSelector = {};
    bool areOwned = false;                    // A pod that matches but has another owner does not count.
    std::optional<ResourceKind> between = {}; // What the object owns its pods through.
};

QString selectorText(const QJsonObject &selector); // Of a LabelSelector or a plain map of labels.

} // namespace Podhatch
